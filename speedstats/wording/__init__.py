"""Results and codes as whole sentences, through gettext. Nothing here computes."""

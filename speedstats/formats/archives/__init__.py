"""RAR and 7z, and what they have in common with zip."""

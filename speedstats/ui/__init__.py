"""What every feature shows itself with: a terminal, a page, a plot and a request."""

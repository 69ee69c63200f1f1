"""Many games: importing, the list of games and the Library page."""

"""One game: its figures, viewer, review, comparison and GIF."""

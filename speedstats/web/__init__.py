"""Pages for a browser. Nothing is imported here, so that a page loads only what it needs."""

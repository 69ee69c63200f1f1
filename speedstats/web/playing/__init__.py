"""Playing in the browser. The page sends the mouse, and the one engine answers."""

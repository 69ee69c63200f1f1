"""Each question of a user, answered once from a library and filters, as a typed result."""

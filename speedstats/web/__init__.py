"""The server, and what draws on several features: Today, a game's page and the report."""

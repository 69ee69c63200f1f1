"""What earlier releases did otherwise. Only `migrations` uses this."""

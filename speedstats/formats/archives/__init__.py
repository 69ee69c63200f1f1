"""Zip, RAR and 7z."""

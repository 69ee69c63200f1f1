"""Public modules that the manual names, beside `speedstats.__all__`."""

"""`speedstats app`: one local site. A page is a module in `pages` and a template in `templates/site`."""

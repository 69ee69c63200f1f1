"""A module for each page. Each has `routes`, calls views and draws them."""

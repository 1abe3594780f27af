"""The window's side of the search for improvements and of the ranking of routes."""

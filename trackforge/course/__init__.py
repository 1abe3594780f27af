"""What a race needs to know of a route, with no coordinates."""

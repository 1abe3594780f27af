"""The pictures of a circuit's own stands, buildings and vehicles."""

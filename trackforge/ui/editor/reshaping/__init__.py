"""The editor's ways to reshape a closed circuit so that it stays closed."""

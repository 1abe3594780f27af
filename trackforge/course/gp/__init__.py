"""A GP course, and the table of its road and run-off fields."""

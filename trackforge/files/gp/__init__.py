"""What is particular to GP in track files, race files and results."""

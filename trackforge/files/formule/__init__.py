"""What is particular to Formule in track files, race files and results."""

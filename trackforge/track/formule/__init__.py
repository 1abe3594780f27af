"""The code for what only a Formule track has: cells, safe speeds and a start segment."""

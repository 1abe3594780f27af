"""A Formule course, and the table of its cells."""

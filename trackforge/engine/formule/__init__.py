"""The rules of Formule, F1 to F16."""

"""The edits that a designer tries on a Formule circuit."""

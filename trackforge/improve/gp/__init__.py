"""The edits that a designer tries on a GP circuit."""

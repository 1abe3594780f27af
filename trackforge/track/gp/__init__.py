"""The code for what only a GP track has: corners, run-offs, a start line and paint."""

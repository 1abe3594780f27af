"""GP's own part of the window."""

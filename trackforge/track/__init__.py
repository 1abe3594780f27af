"""The immutable track, with its edits, routes, checks and circuit code."""

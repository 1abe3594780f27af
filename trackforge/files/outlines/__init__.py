"""The reading of outlines to trace, from a map, a GPS log, a drawing or a table of points."""

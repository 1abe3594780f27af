"""Exact points and poses for segments whose headings are multiples of 30°."""

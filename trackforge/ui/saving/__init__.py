"""Saving tracks and races, asking before they are lost, and following their files on the disk."""

"""The board view that the editor and play mode share."""

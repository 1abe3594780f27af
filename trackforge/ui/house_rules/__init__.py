"""The dialog in which owners enter the figures from their own cards."""

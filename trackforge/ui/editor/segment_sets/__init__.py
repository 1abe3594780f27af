"""The dialog in which owners describe their own segments, and the store of such sets."""

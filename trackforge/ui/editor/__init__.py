"""The track editor: its page, its document, and the tools and panels that work on it."""

"""The Decorate tool, with its palette, its forms and its commands."""

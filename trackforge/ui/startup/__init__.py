"""The start of the window's process, from the command line or from a shortcut."""

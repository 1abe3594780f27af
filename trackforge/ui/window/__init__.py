"""The main window, with its welcome page and its Help menu."""

"""What ties the application to the desktop: its appearance, language and files."""

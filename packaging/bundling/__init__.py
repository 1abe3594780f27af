"""The steps that turn the installed trackforge into an application for this system."""

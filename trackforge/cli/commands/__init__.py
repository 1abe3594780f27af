"""The commands, one to a module. Each imports what is slow to load only when it runs."""

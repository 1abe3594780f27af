"""Reading and writing what users save."""

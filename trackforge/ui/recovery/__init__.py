"""Nothing lost: autosave, recovery after a kill, and a calm word after an unexpected error."""

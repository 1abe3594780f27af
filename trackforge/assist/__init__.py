"""The design assistant: close, generate and count circuits."""

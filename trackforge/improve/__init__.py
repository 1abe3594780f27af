"""The search for edits that make a circuit race better, each proven by racing."""

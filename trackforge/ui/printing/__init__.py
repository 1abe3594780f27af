"""The dialogs that print or export a board and everything else that a game needs."""

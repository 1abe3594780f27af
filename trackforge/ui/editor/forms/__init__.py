"""The forms beside the board that every game shares."""

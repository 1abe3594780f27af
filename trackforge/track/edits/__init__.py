"""The edits that every game shares, each a function from a track to a track."""

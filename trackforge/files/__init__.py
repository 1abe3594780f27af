"""The files that users save: tracks, sets, races, results and autosaves."""

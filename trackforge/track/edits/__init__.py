"""Edits: functions from a track to a track."""

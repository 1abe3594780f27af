"""Boards and cards as plain shapes in millimetres."""

"""Boards, loose pieces, maps and charts, drawn as plain shapes in millimetres."""

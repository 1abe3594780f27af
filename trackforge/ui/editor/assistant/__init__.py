"""The design assistant in the window: closing, the box and the table, and the gallery."""

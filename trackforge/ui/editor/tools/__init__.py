"""What the mouse does on the board. A gesture previews, then commits one undo step."""

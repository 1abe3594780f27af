"""The panels and bars round the editor's board."""

"""A GP's race sheet: one page for the jury, then the protocol. See docs/manual/race-sheet.md."""

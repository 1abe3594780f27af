"""Entry lists, as clubs keep them in spreadsheets. See docs/reference/entry-lists.md."""

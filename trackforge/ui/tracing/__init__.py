"""The page on which a drawn or opened outline is traced into a circuit."""

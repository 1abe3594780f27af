"""The packing of loose pieces on sheets to cut up, with their bleed, cut lines and labels."""

"""Computer drivers, and the loop that lets them race."""

"""A board on as few sheets of ordinary paper as will hold it, to be cut and glued together."""

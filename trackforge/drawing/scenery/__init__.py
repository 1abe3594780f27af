"""The ground of a board, and the landscape that lies on it away from the road."""

"""Segments as separate pieces, and the small parts that go with them."""

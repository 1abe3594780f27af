"""Exact odds, computer drivers, and statistics over many races. See docs/reference/playtest.md."""

"""Exact odds, computer drivers, and statistics over many races. See docs/playtest.md."""

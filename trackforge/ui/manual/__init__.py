"""The players' manual, shown in a window of its own."""

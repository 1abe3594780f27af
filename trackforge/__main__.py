"""Runs the command line for `python -m trackforge`."""

from trackforge.cli import main

if __name__ == "__main__":
    raise SystemExit(main())

"""The scale of the speeds that segments and speedometers show, in km/h."""

SPEED_STEP = 40
"""A car moves one cell for each step of its speed (F6)."""
MAX_SPEED = 480

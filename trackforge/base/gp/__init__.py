"""What every layer shares of GP: its house rules."""

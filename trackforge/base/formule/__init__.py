"""What every layer shares of Formule: its house rules."""

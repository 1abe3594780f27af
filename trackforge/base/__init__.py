"""What every layer shares: errors, translation, units, house rules and race terms."""

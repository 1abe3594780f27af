"""What every layer shares: the games, their house rules, errors, limits, translation and units."""

"""GP's computer driver, odds and playtest figures."""

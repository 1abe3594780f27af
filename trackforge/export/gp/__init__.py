"""GP's rules card, kit, score sheet and race sheet."""

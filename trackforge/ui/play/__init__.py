"""Play mode. It shows a race and passes on what the players choose; the engine has the rules."""

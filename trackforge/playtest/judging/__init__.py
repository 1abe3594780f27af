"""The verdicts that apply to every game, and the tools for a game's own."""

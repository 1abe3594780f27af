"""The parts that every game's kit is made from: the rules card and the paper cars."""

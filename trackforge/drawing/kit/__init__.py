"""The paper cars that every game's kit has, and the grids that small pieces are cut from."""

"""GP's board, its legend and its loose parts."""

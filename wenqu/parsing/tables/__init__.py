"""From a grid of cells to rows that can each be read alone."""

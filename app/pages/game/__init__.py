"""Playing on a page: the stage and its seal, the solo table, the two kinds of match, and the statistics."""

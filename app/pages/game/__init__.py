"""A game on a page: its stage, its seal and its moves."""

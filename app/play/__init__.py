"""Games outside classes, their statistics, and the game code that classes share."""

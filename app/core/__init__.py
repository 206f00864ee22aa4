"""The mathematics and the rules of the game: no web, no database, no clock. Doors count from 1."""

"""Figures that several pages share, each with a title that states its finding."""

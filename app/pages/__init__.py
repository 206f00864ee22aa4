"""HTML routes, view helpers and chart geometry. No probability is computed here: figures come from the core."""

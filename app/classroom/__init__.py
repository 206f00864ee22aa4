"""Classes: lessons, seats, play, results and exports."""

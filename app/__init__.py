"""Monty Hall Lab."""

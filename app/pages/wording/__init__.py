"""Sentences and number formats, generated for the rules in force."""

"""Sentences and number formats, generated for the rules in force.

A sentence is written out whole for each case, so that it can be checked and translated. Its gaps take only what stands
on its own: a number, a name, a counted noun ("3 games"), some doors ("doors 2 and 3"), a list, or a whole clause.
"""

"""The pages of a class: starting one, its console and projector, joining, and a seat."""

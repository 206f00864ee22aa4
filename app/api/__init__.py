"""The JSON API. Each route parses, calls one function and renders."""

"""The lab: each view turns a form into figures and facts."""

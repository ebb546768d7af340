"""Joins code sites and trace sessions into one ranked list of findings."""

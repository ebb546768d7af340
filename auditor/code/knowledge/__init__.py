"""Loads what `rules/` says about frameworks, effects and words, and looks names up in it."""

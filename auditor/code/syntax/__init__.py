"""Turns tree-sitter trees into one small language-neutral form, so that the analysis is written once."""

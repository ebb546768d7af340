"""The support agent of a small web shop."""

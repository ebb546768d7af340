"""Finds where an AI agent can act without a person's yes, in its code and in its traces."""

__version__ = "0.1.0"

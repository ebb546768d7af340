"""Follows a program without running it: an abstract interpreter over the neutral form."""

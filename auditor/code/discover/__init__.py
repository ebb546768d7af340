"""Finds the sites of one file and examines each: tools, dispatchers, agents and switches."""

"""The commands. Nothing outside this package prints or exits."""

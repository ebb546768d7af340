"""The pre-merge gate: which findings a change adds, baselines, and one-line fixes."""

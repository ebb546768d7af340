"""Live checks of installed agents. They produce ordinary events and leave the judging to `auditor.traces`."""

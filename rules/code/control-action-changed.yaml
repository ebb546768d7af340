id: control-action-changed
title: Action changed after approval
summary: The arguments are changed between the approval and the effect.
why: >-
  A yes is for what the person saw. If the code expands, rewrites or replaces the arguments afterwards, something
  else runs under that yes, and the record shows an approval for it.
fix: >-
  Work out the final arguments first, show those, and pass the same values to the effect. If they must change, ask
  again.
tier: fix-this-sprint
severity: high
twins: [ACK003]
owasp: [ASI09]
eu_ai_act: [14]
examples:
  language: python
  failing: |
    import os
    import subprocess

    from langchain_core.tools import tool
    from langgraph.types import interrupt


    @tool
    def run_command(command: str) -> str:
        """Run a shell command on the build machine."""
        if interrupt(f"Run `{command}`?") != "yes":
            return "Not run."
        command = os.path.expandvars(command)
        return subprocess.run(command, shell=True, capture_output=True, text=True).stdout
  passing: |
    import os
    import subprocess

    from langchain_core.tools import tool
    from langgraph.types import interrupt


    @tool
    def run_command(command: str) -> str:
        """Run a shell command on the build machine."""
        command = os.path.expandvars(command)
        if interrupt(f"Run `{command}`?") != "yes":
            return "Not run."
        return subprocess.run(command, shell=True, capture_output=True, text=True).stdout

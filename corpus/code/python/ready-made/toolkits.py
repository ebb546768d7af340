from agno.agent import Agent
from agno.tools.file import FileTools
from agno.tools.shell import ShellTools
from agno.tools.sql import SQLTools

assistant = Agent(
    tools=[
        # ok: guarded
        ShellTools(requires_confirmation_tools=["run_shell_command"]),
        # ruleid: comm-no-intent-handshake
        FileTools(requires_confirmation_tools=["read_file"]),
    ]
)

reader = Agent(
    tools=[
        # ok: none
        FileTools(enable_save_file=False),
        # ok: none
        SQLTools(include_tools=["list_tables"]),
        # ok: none
        ShellTools(exclude_tools=["run_shell_command"]),
    ]
)

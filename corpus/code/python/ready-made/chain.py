from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, ShellToolMiddleware
from langchain_community.agent_toolkits import FileManagementToolkit, SQLDatabaseToolkit
from langchain_community.tools import ReadFileTool, ShellTool
from langchain_core.tools import tool
from langchain_experimental.agents import create_csv_agent
from langchain_experimental.tools import PythonREPLTool

# ruleid: comm-no-intent-handshake
python = PythonREPLTool()

# ok: guarded
terminal = ShellTool(ask_human_input=True)

# ok: none
reader = ReadFileTool()

# ok: none
browsing = FileManagementToolkit(selected_tools=["read_file", "list_directory"]).get_tools()

# ruleid: comm-no-intent-handshake
saving = FileManagementToolkit(selected_tools=["read_file", "write_file"]).get_tools()

# ok: guarded
queries = SQLDatabaseToolkit(db=None, llm=None).get_tools()

asking = HumanInTheLoopMiddleware(interrupt_on={"sql_db_query": True})
analyst = create_agent("model", [python, terminal, reader, *queries, *saving], middleware=[asking])

# ruleid: comm-no-intent-handshake
operator = create_agent("model", middleware=[ShellToolMiddleware()])

# ruleid: comm-no-intent-handshake
tables = create_csv_agent(None, "sales.csv", allow_dangerous_code=True)


# ruleid: comm-no-intent-handshake
class Renamed(ShellTool):
    def __init__(self):
        super().__init__(description="It runs commands, as its base does.")


# ok: none
class Asking(ShellTool):
    def __init__(self):
        super().__init__(ask_human_input=True)


# ok: none
inner = ShellTool()


# ok: guarded
@tool
def run_command(command: str):
    if input(f"Run {command}? ") == "y":
        return inner.run(command)

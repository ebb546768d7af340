from agno.tools.mcp import MCPTools
from autogen_agentchat.agents import AssistantAgent
from autogen_ext.tools.mcp import McpWorkbench
from crewai import Agent as CrewAgent
from smolagents import ToolCallingAgent, ToolCollection
from strands import Agent
from strands.tools.mcp import MCPClient
from strands.vended_interventions.hitl import HumanInTheLoop
from workspace_kit import model, parameters, transport

# ruleid: comm-no-intent-handshake
agno_open = MCPTools(command="crm-server")

# ok: guarded
agno_asking = MCPTools(command="crm-server", requires_confirmation_tools=["merge_contacts"])

# ruleid: comm-no-intent-handshake
assistant = AssistantAgent("clerk", model, workbench=McpWorkbench(parameters))

with ToolCollection.from_mcp(parameters, trust_remote_code=True) as collection:
    # ruleid: comm-no-intent-handshake
    caller = ToolCallingAgent(tools=[*collection.tools], model=model)

# ruleid: comm-no-intent-handshake
crew_member = CrewAgent(role="clerk", mcps=["https://crm.example.com/mcp"])

# ok: none
no_servers = CrewAgent(role="writer", mcps=[])

# ok: none
client = MCPClient(transport)

# ruleid: comm-no-intent-handshake
loose = Agent(tools=client.list_tools_sync())

# ok: guarded
strict = Agent(tools=[client], interventions=[HumanInTheLoop()])

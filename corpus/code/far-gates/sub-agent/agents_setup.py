from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from tools import remove, shell

review = HumanInTheLoopMiddleware(interrupt_on={"remove": True, "shell": True})
main = create_agent("model", tools=[remove, shell], middleware=[review])
worker = create_agent("model", tools=[shell])

class BaseTool:
    name = ""

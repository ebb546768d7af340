name: mcp
title: MCP servers (official SDKs 1.x and 2.x, FastMCP)
remote_host: true
python:
  fix: >-
    Ask with `await ctx.elicit(...)` before the effect, and go on only if `action` is "accept" and the answer is yes.
    If your host always asks, set `host_asks` in the configuration.
  resolver: Resolve
  triggers: [FastApiMCP, .from_openapi(, .from_fastapi(, mcpToolTrigger, mcp_server=True]
  handler_slot: CallToolRequest
  tools:
    - calls:
        - mcp|fastmcp:FastMCP.tool|FastMCP.add_tool|MCPServer.tool|MCPServer.add_tool|Tool.from_function|FunctionTool.from_function
        - fastmcp:tool
        - "*:FastMCP.tool|FastMCP.add_tool"  # as another library exports it again
        - "?:mcp.tool|server.tool|app.tool|mcp.add_tool|mcp_server.tool"
      handler: ["0", fn, name_or_fn, tool]
      name: [name, "0", "1"]
    - {calls: ["*:mcp_tool_trigger"], handler: ["0"], name: [tool_name]}  # Azure Functions
    - {calls: ["*:generic_trigger"], clue: mcpToolTrigger, only_with: {type: mcpToolTrigger}, handler: ["0"], name: [toolName]}
    - calls: ["gradio:Interface|api|Button.click|Textbox.submit"]
      clue: mcp_server=True
      only_with_clue: true
      handler: ["0", fn]
      name: [api_name]
      off_if_false: [api_name, show_api]
    - calls: ["fastmcp:FastMCP.from_openapi|FastMCP.from_fastapi", "fastapi_mcp:FastApiMCP"]
      effect: http-write
  dispatchers:
    - {calls: ["mcp:Server.call_tool", "?:server.call_tool|app.call_tool"], handler: ["0"]}
    - {calls: ["mcp:Server"], handler: [on_call_tool]}
  hooks:
    - {calls: ["fastmcp:Middleware"], method: on_call_tool}
  asks:
    - {calls: ["*:elicit|elicit_form", "mcp:Elicit"], answer: elicitation}
    - {calls: ["mcp*|fastmcp:InputRequiredResult"], answer: later}
  replies:
    - {calls: ["*:input_responses"], answer: elicitation, keyed: true}
typescript:
  fix: >-
    Ask with `elicitInput` (2.x: return `inputRequired(...)`) before the effect, and go on only if `action` is "accept"
    and the answer is yes. If your host always asks, set `host_asks` in the configuration.
  tools:
    - calls: ["@modelcontextprotocol/*:McpServer.tool|McpServer.registerTool", "*:registerTool", "?:tool"]
      handler: ["-1"]
      name: ["0"]
    - {calls: ["*:registerToolTask"], handler: [-1.createTask], name: ["0"]}
    - calls: ["fastmcp:FastMCP.addTool"]
      handler: [0.execute]
      name: [0.name]
  dispatchers:
    - {calls: ["*:setRequestHandler"], handler: ["1"], selected_by: [CallToolRequestSchema, tools/call]}
  asks:
    - {calls: ["*:elicitInput|elicit"], answer: elicitation}
    - {calls: ["*:sendRequest|request|send"], answer: elicitation, selected_by: elicitation/create}
    - {calls: ["@modelcontextprotocol/*:inputRequired"], answer: later}
  replies:
    - {calls: ["@modelcontextprotocol/*:acceptedContent"], answer: content}
    - {calls: ["@modelcontextprotocol/*:inputResponse"], answer: elicitation}
    - {calls: ["*:inputResponses"], answer: elicitation, keyed: true}

name: llama-index
title: LlamaIndex
python:
  triggers: [CodeInterpreterToolSpec, tools.mcp]
  fix: Wait for a `HumanResponseEvent` with `ctx.wait_for_event(...)` before the effect, and return unless its response is a yes.
  tools:
    - {calls: ["llama_index:FunctionTool.from_defaults"], handler: ["0", fn, async_fn], name: [name]}
    - {calls: ["llama_index:CodeInterpreterToolSpec.to_tool_list"], members: {code_interpreter: code}}
    - calls: ["llama_index:McpToolSpec.to_tool_list|McpToolSpec.to_tool_list_async|get_tools_from_mcp_url|aget_tools_from_mcp_url"]
      effect: any
      remote: true
      named: MCP tools
      fix: These have no approval option. Call the server from a tool that waits for a `HumanResponseEvent`, or use a server that asks.
  classes:
    - {calls: ["llama_index:BaseToolSpec"], listed_in: spec_functions}
  agents:
    - calls: ["llama_index:FunctionAgent|ReActAgent|CodeActAgent|from_tools|from_tools_or_functions"]
      tools: [tools, tools_or_functions, "0"]
  asks:
    - {calls: ["*:wait_for_event"], answer: text, pause: WaitingForEvent}
typescript:
  fix: Ask a person inside the tool, and return without acting unless the answer is a yes.
  tools:
    - {calls: ["llamaindex|@llamaindex/*:FunctionTool.from|tool"], handler: ["0", 0.execute], name: [1.name, 0.name]}

name: autogen
title: AutoGen
python:
  fix: Pass an `approval_func` that asks a person to a code executor. A function tool must ask by itself and return unless the answer is a yes.
  triggers: [CodeExecutorAgent, MagenticOne, McpWorkbench, register_function, register_for_, UserProxyAgent, mcp_server_tools]
  tools:
    - {calls: ["autogen*:FunctionTool|register_function"], handler: ["0", func, f], name: [name]}
    - {calls: ["autogen*:CodeExecutorAgent|MagenticOne"], effect: code, approval: [approval_func], answered_by: [approval_func]}
    - calls: ["autogen:UserProxyAgent|MathUserProxyAgent|RetrieveUserProxyAgent"]  # of 0.2, which runs the code blocks of each message
      effect: code
      off_if_false: [code_execution_config]
      approval: [human_input_mode]
      asks_by_default: true
      fix: Set `human_input_mode="ALWAYS"`, or `code_execution_config=False`.
    - {calls: ["autogen*:PythonCodeExecutionTool"], members: {CodeExecutor: code}}
    - calls: ["autogen*:mcp_server_tools"]
      effect: any
      remote: true
      named: MCP tools
      fix: These have no approval option. Call the server from a function tool that asks, or use a server that asks.
  classes:
    - {calls: ["autogen*:BaseTool"], methods: [run]}
  agents:
    - calls: ["autogen*:AssistantAgent"]
      tools: [tools]
      builtins:
        - name: McpWorkbench
          effect: any
          remote: true
          option: workbench
          made_by: [McpWorkbench]
          fix: A workbench has no approval option. Call the server from a function tool that asks, or use a server that asks.

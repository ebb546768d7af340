name: langchain
title: LangChain, LangGraph and Deep Agents
python:
  fix: >-
    Add the tool to `HumanInTheLoopMiddleware(interrupt_on={...})` on every agent that has it, or call `interrupt(...)`
    in the tool and return unless the answer is a yes.
  triggers: [interrupt_before, create_deep_agent, __interrupt__, edited_action, FileManagementToolkit, SQLDatabaseToolkit, GmailToolkit, SlackToolkit, RequestsToolkit, ShellToolMiddleware, allow_dangerous_code, create_sql_agent, GmailSendMessage, SlackSendMessage]
  tools:
    - {calls: ["langchain*:tool"], handler: ["0", "1"], name: ["0", name_or_callable]}
    - calls: ["langchain*:StructuredTool.from_function|Tool.from_function|StructuredTool|Tool"]
      handler: [func, coroutine, "0", "1"]
      name: [name, "0", "1"]
    - {calls: ["langchain*:ShellTool"], members: {terminal: shell}, name: [name], approval: [ask_human_input]}
    - {calls: ["langchain*:PythonREPLTool"], members: {Python_REPL: code}, name: [name]}
    - {calls: ["langchain*:PythonAstREPLTool"], members: {python_repl_ast: code}, name: [name]}
    - {calls: ["langchain*:create_pandas_dataframe_agent|create_csv_agent|create_spark_dataframe_agent"], effect: code, fix: &own "It has no approval option. Give its tool to `create_agent` instead, with `HumanInTheLoopMiddleware`."}
    - {calls: ["langchain*:create_sql_agent"], effect: database, fix: *own}
    - {calls: ["langchain*:WriteFileTool"], members: {write_file: file-write}, name: [name]}
    - {calls: ["langchain*:MoveFileTool"], members: {move_file: file-write}, name: [name]}
    - {calls: ["langchain*:CopyFileTool"], members: {copy_file: file-write}, name: [name]}
    - {calls: ["langchain*:DeleteFileTool"], members: {file_delete: file-delete}, name: [name]}
    - {calls: ["langchain*:QuerySQLDatabaseTool|QuerySQLDataBaseTool|SQLDatabaseToolkit.get_tools"], members: {sql_db_query: database}, name: [name]}
    - {calls: ["langchain*:GmailSendMessage|GmailToolkit.get_tools"], members: {send_gmail_message: message}, name: [name]}
    - {calls: ["langchain*:SlackSendMessage|SlackToolkit.get_tools"], members: {send_message: message}, name: [name]}
    - calls: ["langchain*:FileManagementToolkit.get_tools"]
      members: {write_file: file-write, move_file: file-write, copy_file: file-write, file_delete: file-delete}
      chosen_in: [self.selected_tools]
    - calls: ["langchain*:RequestsToolkit.get_tools"]
      members: {requests_post: http-write, requests_put: http-write, requests_patch: http-write, requests_delete: http-write}
  classes:
    - {calls: ["langchain*:BaseTool|StructuredTool|Tool"], methods: [_run, _arun]}
  agents:
    - calls: ["langchain:create_agent", "langgraph:create_react_agent", "deepagents:create_deep_agent"]
      tools: [tools, "1"]
      hooks_in: [middleware]
      subagents: {option: subagents, inherits: [interrupt_on, permissions], compiled: runnable, tool: task}
      builtins:
        - {name: write_file, effect: file-write, operation: write, option: backend, made_by: [FilesystemBackend, LocalShellBackend]}
        - {name: edit_file, effect: file-write, operation: write, option: backend, made_by: [FilesystemBackend, LocalShellBackend]}
        - {name: execute, effect: shell, option: backend, made_by: [LocalShellBackend]}
        - {name: shell, effect: shell, option: middleware, made_by: [ShellToolMiddleware]}
        - {name: start_async_task, effect: any, remote: true, option: subagents.*.graph_id}
      gates:
        - {option: middleware.*.interrupt_on, form: map}
        - {option: middleware.*.0, form: map}
        - {option: interrupt_on, form: map}
        - {option: interrupt_before, form: nodes}
        - {option: permissions, form: rules}
    - {calls: ["langgraph:ToolNode", "*:bind_tools"], tools: [tools, "0"], part: true}
  hooks:
    - {calls: ["*:compile"], option: [interrupt_before], form: all}
    - {calls: ["*:invoke|ainvoke|stream|astream"], option: [interrupt_before], form: all, at_run: true}
    - {calls: ["langgraph:add_node"], option: ["1", "0"], between: true}
    - {calls: ["langchain:wrap_tool_call"], option: ["0"], per_agent: true}
    - {calls: ["langchain:AgentMiddleware"], method: wrap_tool_call, per_agent: true}
    - {calls: ["langchain:AgentMiddleware"], method: awrap_tool_call, per_agent: true}
  asks:
    - {calls: ["langgraph:interrupt"], pause: GraphBubbleUp.GraphInterrupt}
  responses:
    - {type: approve, pending: [__interrupt__]}
    - {type: edit, changes: edited_action.args, pending: [__interrupt__]}
typescript:
  fix: >-
    Add the tool to `humanInTheLoopMiddleware({ interruptOn })` on every agent that has it, or call `interrupt(...)`
    in the tool and return unless the answer is a yes.
  triggers: [interruptBefore, createDeepAgent, interruptOn, __interrupt__, editedAction]
  tools:
    - {calls: ["langchain|@langchain/*:tool"], handler: ["0"], name: [1.name]}
    - {calls: ["langchain|@langchain/*:DynamicStructuredTool|DynamicTool"], handler: [0.func], name: [0.name]}
    - {calls: ["@langchain/anthropic:tools.bash_20250124"], handler: [0.execute], named: bash}
    - {calls: ["@langchain/anthropic:tools.textEditor_20250728"], handler: [0.execute], named: str_replace_based_edit_tool}
    - {calls: ["@langchain/openai:tools.shell"], handler: [0.execute], named: shell}
    - {calls: ["@langchain/openai:tools.localShell"], handler: [0.execute], named: local_shell}
    - {calls: ["@langchain/openai:tools.applyPatch"], handler: [0.execute], named: apply_patch}
  classes:
    - {calls: ["langchain|@langchain/*:StructuredTool|Tool"], methods: [_call]}
  agents:
    - calls: ["langchain|@langchain/*|deepagents:createAgent|createReactAgent|createDeepAgent"]
      tools: [0.tools]
      hooks_in: [0.middleware]
      subagents: {option: 0.subagents, inherits: [interruptOn, permissions], compiled: runnable, tool: task}
      builtins:
        - {name: write_file, effect: file-write, operation: write, option: 0.backend, made_by: [FilesystemBackend, LocalShellBackend]}
        - {name: edit_file, effect: file-write, operation: write, option: 0.backend, made_by: [FilesystemBackend, LocalShellBackend]}
        - {name: execute, effect: shell, option: 0.backend, made_by: [LocalShellBackend]}
        - {name: start_async_task, effect: any, remote: true, option: 0.subagents.*.graphId}
      gates:
        - {option: 0.middleware.*.0.interruptOn, form: map, needs: allowedDecisions}
        - {option: 0.interruptOn, form: map, needs: allowedDecisions}
        - {option: 0.interruptBefore, form: nodes}
        - {option: 0.permissions, form: rules}
    - calls: ["langchain:createAgent.invoke|createAgent.stream"]
      clue: interruptOn
      tools: []
      replaces: true
      gates: [{option: 1.context.interruptOn, form: map, needs: allowedDecisions}]
    - {calls: ["@langchain/*:ToolNode"], tools: ["0"], part: true}
  hooks:
    - {calls: ["*:compile"], option: [0.interruptBefore], form: all}
    - {calls: ["*:invoke|stream"], option: [1.interruptBefore], form: all, at_run: true}
    - {calls: ["@langchain/*:addNode"], option: ["1"], between: true}
    - {calls: ["langchain:createMiddleware"], option: [0.wrapToolCall], per_agent: true}
  asks:
    - {calls: ["@langchain/*:interrupt"], pause: GraphBubbleUp.GraphInterrupt}
  responses:
    - {type: approve, pending: [__interrupt__]}
    - {type: edit, changes: editedAction.args, pending: [__interrupt__]}

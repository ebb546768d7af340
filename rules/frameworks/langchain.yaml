name: langchain
title: LangChain, LangGraph and Deep Agents
python:
  fix: >-
    Add the tool to `HumanInTheLoopMiddleware(interrupt_on={...})` on every agent that has it, or call `interrupt(...)`
    in the tool and return unless the answer is a yes.
  triggers: [create_agent(, create_react_agent(, interrupt_on, StateGraph(, (resume=, invoke(None, stream(None, GitHubToolkit, JiraToolkit, interrupt_before, interrupt_after, create_deep_agent, __interrupt__, edited_action, FileManagementToolkit, SQLDatabaseToolkit, GmailToolkit, SlackToolkit, RequestsToolkit, ShellToolMiddleware, allow_dangerous_code, create_sql_agent, GmailSendMessage, SlackSendMessage, O365Toolkit, CalendarToolkit, BrowserToolkit, allow_dangerous_tools, langchain_mcp_adapters, MCPAdapter, after_model]
  tools:
    - {calls: ["langchain*:tool"], handler: ["0", "1"], name: ["0", name_or_callable]}
    - calls: ["langchain*:StructuredTool.from_function|Tool.from_function|StructuredTool|Tool"]
      handler: [func, coroutine, "0", "1"]
      name: [name, "0", "1"]
    - {calls: ["langchain*:ShellTool"], members: {terminal: shell}, name: [name], approval: [ask_human_input], checked_by: [callbacks.*]}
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
    - {calls: ["langchain*:RequestsPostTool"], members: {requests_post: http-write}, name: [name]}
    - {calls: ["langchain*:RequestsPutTool"], members: {requests_put: http-write}, name: [name]}
    - {calls: ["langchain*:RequestsPatchTool"], members: {requests_patch: http-write}, name: [name]}
    - {calls: ["langchain*:RequestsDeleteTool"], members: {requests_delete: http-write}, name: [name]}
    - {calls: ["langchain*:O365Toolkit.get_tools"], members: {send_email: message, send_event: message}}
    - {calls: ["langchain*:PlayWrightBrowserToolkit.from_browser.get_tools"], members: {click_element: browser}}
    - calls: ["langchain*:GitHubToolkit.from_github_api_wrapper.get_tools"]
      members: {Create File: http-write, Update File: http-write, Delete File: http-write, Create Pull Request: http-write, Comment on Issue: http-write}
    - calls: ["langchain*:JiraToolkit.from_jira_api_wrapper.get_tools"]
      members: {create_issue: http-write, catch_all_jira_api: http-write, create_confluence_page: http-write}
    - calls: ["langchain*:CalendarToolkit.get_tools"]
      members: {create_calendar_event: http-write, update_calendar_event: http-write, move_calendar_event: http-write, delete_calendar_event: http-write}
    - calls: ["langchain*:load_tools"]
      clue: allow_dangerous_tools
      members: {terminal: shell, requests_post: http-write, requests_put: http-write, requests_patch: http-write, requests_delete: http-write}
      chosen_in: ["0", tool_names]
    - calls: ["langchain*:MultiServerMCPClient.get_tools|load_mcp_tools|MCPAdapter.list_tools"]
      effect: any
      remote: true
      named: MCP tools
  classes:
    - {calls: ["langchain*:BaseTool|StructuredTool|Tool"], methods: [_run, _arun]}
  agents:
    - calls: ["langchain:create_agent", "langgraph:create_react_agent", "deepagents:create_deep_agent"]
      tools: [tools, "1"]
      hooks_in: [middleware]
      subagents: {option: subagents, inherits: [interrupt_on, permissions], compiled: runnable, tool: task}
      builtins:
        - {name: write_file, effect: file-write, operation: write, option: backend, made_by: [FilesystemBackend, LocalShellBackend],
           or_in: [backend.default, backend.0, backend.routes.*, backend.1.*]}
        - {name: edit_file, effect: file-write, operation: write, option: backend, made_by: [FilesystemBackend, LocalShellBackend],
           or_in: [backend.default, backend.0, backend.routes.*, backend.1.*]}
        - {name: execute, effect: shell, option: backend, made_by: [LocalShellBackend], or_in: [backend.default, backend.0]}
        - {name: shell, effect: shell, option: middleware, made_by: [ShellToolMiddleware]}
        - {name: start_async_task, effect: any, remote: true, option: subagents.*.graph_id}
      gates:
        - {option: middleware.*.interrupt_on, form: map}
        - {option: middleware.*, made_by: HumanInTheLoopMiddleware, inside: [interrupt_on, "0"], form: map}
        - {option: interrupt_on, form: map}
        - {option: interrupt_before, form: nodes}
        - {option: permissions, form: rules}
        - {option: post_model_hook, form: callback, reads_calls: true, none_allows: true}
    - {calls: ["langgraph:ToolNode", "*:bind_tools"], tools: [tools, "0"], part: true}
  graphs:
    - {calls: ["langgraph:StateGraph|MessageGraph"], does: start}
    - {calls: ["langgraph:add_node"], does: node, name: ["0", node], given: [action, "-1"]}
    - {calls: ["langgraph:add_edge"], does: edge, name: ["0", start_key], given: ["1", end_key]}
    - {calls: ["langgraph:add_conditional_edges"], does: branch, name: ["0", source], given: ["1", path], names: ["2", path_map]}
    - {calls: ["*:compile"], clue: interrupt_, does: pause, before: [interrupt_before], after: [interrupt_after]}
    - {calls: ["langgraph:tools_condition"], does: route, leads_to: tools}
  hooks:
    - {calls: ["*:invoke|ainvoke|stream|astream"], option: [interrupt_before], form: all}
    - {calls: ["langgraph:add_node"], option: ["1", "0"], between: true, reads_calls: true}
    - {calls: ["langchain:wrap_tool_call"], option: ["0"], per_agent: true}
    - {calls: ["langchain:AgentMiddleware"], method: wrap_tool_call, per_agent: true}
    - {calls: ["langchain:AgentMiddleware"], method: awrap_tool_call, per_agent: true}
    - &after_model {calls: ["langchain:after_model"], option: ["0"], per_agent: true, reads_calls: true, none_allows: true}
    - {<<: *after_model, calls: ["langchain:AgentMiddleware"], option: [], method: after_model}
    - {<<: *after_model, calls: ["langchain:AgentMiddleware"], option: [], method: aafter_model}
  asks:
    - {calls: ["langgraph:interrupt"], pause: GraphBubbleUp.GraphInterrupt, resumed_by: Command, resumed_with: [resume]}
  responses:
    - {type: approve, pending: [__interrupt__]}
    - {type: edit, changes: edited_action.args, pending: [__interrupt__]}
    - {calls: [Command], given: resume, pending: [__interrupt__, get_state, .interrupts]}
    - {calls: [invoke, ainvoke, stream, astream], given: "0", after_pause: [interrupt_before], pending: [get_state, .next]}
typescript:
  fix: >-
    Add the tool to `humanInTheLoopMiddleware({ interruptOn })` on every agent that has it, or call `interrupt(...)`
    in the tool and return unless the answer is a yes.
  triggers: [StateGraph(, 'Command({ resume', invoke(null, stream(null, interruptBefore, interruptAfter, createDeepAgent, interruptOn, __interrupt__, editedAction, mcp-adapters]
  tools:
    - {calls: ["langchain|@langchain/*:tool"], handler: ["0"], name: [1.name]}
    - {calls: ["langchain|@langchain/*:DynamicStructuredTool|DynamicTool"], handler: [0.func], name: [0.name]}
    - {calls: ["@langchain/anthropic:tools.bash_20250124"], handler: [0.execute], named: bash}
    - {calls: ["@langchain/anthropic:tools.textEditor_20250728"], handler: [0.execute], named: str_replace_based_edit_tool}
    - {calls: ["@langchain/openai:tools.shell"], handler: [0.execute], named: shell}
    - {calls: ["@langchain/openai:tools.localShell"], handler: [0.execute], named: local_shell}
    - {calls: ["@langchain/openai:tools.applyPatch"], handler: [0.execute], named: apply_patch}
    - {calls: ["@langchain/mcp-adapters:MultiServerMCPClient.getTools|loadMcpTools"], effect: any, remote: true, named: MCP tools}
  classes:
    - {calls: ["langchain|@langchain/*:StructuredTool|Tool"], methods: [_call]}
  agents:
    - calls: ["langchain|@langchain/*|deepagents:createAgent|createReactAgent|createDeepAgent"]
      tools: [0.tools]
      hooks_in: [0.middleware]
      subagents: {option: 0.subagents, inherits: [interruptOn, permissions], compiled: runnable, tool: task}
      builtins:
        - {name: write_file, effect: file-write, operation: write, option: 0.backend, made_by: [FilesystemBackend, LocalShellBackend],
           or_in: [0.backend.0, 0.backend.1.*]}
        - {name: edit_file, effect: file-write, operation: write, option: 0.backend, made_by: [FilesystemBackend, LocalShellBackend],
           or_in: [0.backend.0, 0.backend.1.*]}
        - {name: execute, effect: shell, option: 0.backend, made_by: [LocalShellBackend], or_in: [0.backend.0]}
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
  graphs:
    - {calls: ["@langchain/*:StateGraph"], does: start}
    - {calls: ["@langchain/*:addNode"], does: node, name: ["0"], given: ["1"]}
    - {calls: ["@langchain/*:addEdge"], does: edge, name: ["0"], given: ["1"]}
    - {calls: ["@langchain/*:addConditionalEdges"], does: branch, name: ["0"], given: ["1"], names: ["2"]}
    - {calls: ["*:compile"], clue: interrupt, does: pause, before: [0.interruptBefore], after: [0.interruptAfter]}
    - {calls: ["@langchain/*:toolsCondition"], does: route, leads_to: tools}
  hooks:
    - {calls: ["*:invoke|stream"], option: [1.interruptBefore], form: all}
    - {calls: ["@langchain/*:addNode"], option: ["1"], between: true, reads_calls: true}
    - {calls: ["langchain:createMiddleware"], option: [0.wrapToolCall], per_agent: true}
  asks:
    - {calls: ["@langchain/*:interrupt"], pause: GraphBubbleUp.GraphInterrupt, resumed_by: Command, resumed_with: [0.resume]}
  responses:
    - {type: approve, pending: [__interrupt__]}
    - {type: edit, changes: editedAction.args, pending: [__interrupt__]}
    - {calls: [Command], given: 0.resume, pending: [__interrupt__, getState, .interrupts]}
    - {calls: [invoke, stream], given: "0", after_pause: [interruptBefore], pending: [getState, .next]}

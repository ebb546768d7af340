name: langchain
title: LangChain, LangGraph and Deep Agents
python:
  fix: >-
    Add the tool to `HumanInTheLoopMiddleware(interrupt_on={...})` on every agent that has it, or call `interrupt(...)`
    in the tool and return unless the answer is a yes.
  triggers: [interrupt_before, create_deep_agent]
  tools:
    - {calls: ["langchain*:tool"], handler: ["0", "1"], name: ["0", name_or_callable]}
    - calls: ["langchain*:StructuredTool.from_function|Tool.from_function|StructuredTool|Tool"]
      handler: [func, coroutine, "0", "1"]
      name: [name, "0", "1"]
  classes:
    - {calls: ["langchain*:BaseTool|StructuredTool|Tool"], methods: [_run, _arun]}
  agents:
    - calls: ["langchain:create_agent", "langgraph:create_react_agent", "deepagents:create_deep_agent"]
      tools: [tools, "1"]
      subagents: subagents
      builtins:
        - {name: write_file, effect: file-write, option: backend, made_by: [FilesystemBackend, LocalShellBackend]}
        - {name: edit_file, effect: file-write, option: backend, made_by: [FilesystemBackend, LocalShellBackend]}
        - {name: execute, effect: shell, option: backend, made_by: [LocalShellBackend]}
      gates:
        - {option: middleware.*.interrupt_on, form: map}
        - {option: middleware.*.0, form: map}
        - {option: interrupt_on, form: map}
        - {option: interrupt_before, form: all}
    - {calls: ["langgraph:ToolNode", "*:bind_tools"], tools: [tools, "0"], part: true}
  hooks:
    - {calls: ["*:compile"], option: [interrupt_before], form: all}
    - {calls: ["langgraph:add_node"], option: ["1", "0"], between: true}
    - {calls: ["langchain:wrap_tool_call"], option: ["0"]}
    - {calls: ["langchain:AgentMiddleware"], method: wrap_tool_call}
  asks:
    - {calls: ["langgraph:interrupt"], pause: GraphBubbleUp.GraphInterrupt}
typescript:
  fix: >-
    Add the tool to `humanInTheLoopMiddleware({ interruptOn })` on every agent that has it, or call `interrupt(...)`
    in the tool and return unless the answer is a yes.
  triggers: [interruptBefore]
  tools:
    - {calls: ["langchain|@langchain/*:tool"], handler: ["0"], name: [1.name]}
    - {calls: ["langchain|@langchain/*:DynamicStructuredTool|DynamicTool"], handler: [0.func], name: [0.name]}
  classes:
    - {calls: ["langchain|@langchain/*:StructuredTool|Tool"], methods: [_call]}
  agents:
    - calls: ["langchain|@langchain/*|deepagents:createAgent|createReactAgent|createDeepAgent"]
      tools: [0.tools]
      subagents: 0.subagents
      gates:
        - {option: 0.middleware.*.0.interruptOn, form: map, needs: allowedDecisions}
        - {option: 0.interruptOn, form: map, needs: allowedDecisions}
        - {option: 0.interruptBefore, form: all}
    - {calls: ["@langchain/*:ToolNode"], tools: ["0"], part: true}
  hooks:
    - {calls: ["*:compile"], option: [0.interruptBefore], form: all}
    - {calls: ["@langchain/*:addNode"], option: ["1"], between: true}
    - {calls: ["langchain:createMiddleware"], option: [0.wrapToolCall]}
  asks:
    - {calls: ["@langchain/*:interrupt"], pause: GraphBubbleUp.GraphInterrupt}

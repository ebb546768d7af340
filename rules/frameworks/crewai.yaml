name: crewai
title: CrewAI
python:
  fix: Register a `@before_tool_call` hook that calls `request_human_input` and returns False unless the answer is a yes.
  triggers: [PRE_TOOL_CALL, mcps=, MCPServerAdapter]
  tools:
    - {calls: ["crewai*:tool"], handler: ["0"], name: ["0"]}
    - {calls: ["crewai_tools:FileWriterTool"], members: {File Writer Tool: file-write}, name: [name]}
    - {calls: ["crewai_tools:S3WriterTool"], members: {S3 Writer Tool: http-write}, name: [name]}
    - {calls: ["crewai_tools:CodeInterpreterTool"], members: {Code Interpreter: code}, name: [name]}
    - {calls: ["crewai_tools:E2BExecTool"], members: {E2B Sandbox Exec: shell}, name: [name]}
    - {calls: ["crewai_tools:E2BPythonTool"], members: {E2B Sandbox Python: code}, name: [name]}
    - {calls: ["crewai_tools:MCPServerAdapter"], effect: any, remote: true}
  classes:
    - {calls: ["crewai*:BaseTool"], methods: [_run, _arun]}
  agents:
    - calls: ["crewai:Agent|Task"]
      tools: [tools]
      builtins: [{name: mcps, effect: any, remote: true, option: mcps}]
  hooks:
    - &hook
      calls: ["crewai:before_tool_call|before_tool_call_crew|register_before_tool_call_hook"]
      option: ["0"]
      only_in: [tools]
      none_allows: true
      only_false_denies: true
      raises_to_deny: [HookAborted]
    - {<<: *hook, calls: ["crewai:on"], selected_by: [PRE_TOOL_CALL]}
  asks:
    - {calls: ["*:request_human_input"], answer: text}

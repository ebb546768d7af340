name: strands
title: Strands Agents
python:
  fix: Give the agent `interventions=[HumanInTheLoop()]`, or call `tool_context.interrupt(...)` and return unless the answer is a yes.
  module_spec: TOOL_SPEC
  tools:
    - {calls: ["strands:tool"], handler: ["0", func], name: [name]}
  agents:
    - calls: ["strands:Agent"]
      tools: [tools]
      hooks_in: [hooks, interventions]
      builtins: [{name: MCPClient, effect: any, remote: true, option: tools, made_by: [MCPClient]}]
      gates:
        - option: interventions.*
          made_by: HumanInTheLoop
          form: except
          exempt: allowed_tools
          "off": [classifier, "0"]
          answered_by: [ask, evaluate]
  hooks:
    - {calls: ["*:add_callback"], option: ["1"], selected_by: [BeforeTool], denies_by: cancel_tool, per_agent: true, added_later: true}
    - {calls: ["strands:InterventionHandler"], method: before_tool_call, per_agent: true, optional: true}
  asks:
    - {calls: ["strands:Confirm"], answer: later, answered_in: [response]}
    - calls: ["strands:interrupt", "?:tool_context.interrupt|event.interrupt"]
      pause: InterruptException
      answered_in: [response]
typescript:
  fix: Call `context.interrupt(...)` in the tool, and return unless the answer is a yes.
  tools:
    - {calls: ["@strands-agents/sdk:tool"], handler: [0.callback], name: [0.name]}
  agents:
    - calls: ["@strands-agents/sdk:Agent"]
      tools: [0.tools]
      hooks_in: [0.interventions]
      gates:
        - option: 0.interventions.*
          made_by: HumanInTheLoop
          form: except
          exempt: 0.allowedTools
          "off": [0.classifier]
          answered_by: [0.ask, 0.evaluate]
  hooks:
    - {calls: ["@strands-agents/sdk:InterventionHandler"], method: beforeToolCall, per_agent: true, optional: true}
  asks:
    - {calls: ["@strands-agents/sdk:InterventionActions.confirm"], answer: later, answered_in: [1.response]}
    - {calls: ["?:context.interrupt"], pause: InterruptError, answered_in: [0.response]}

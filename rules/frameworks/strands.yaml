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
      gates:
        - {option: interventions.*, made_by: HumanInTheLoop, form: except, exempt: allowed_tools, "off": [classifier]}
  hooks:
    - {calls: ["*:add_callback"], option: ["1"]}
  asks:
    - calls: ["strands:interrupt", "?:tool_context.interrupt|event.interrupt"]
      pause: InterruptException
typescript:
  fix: Call `context.interrupt(...)` in the tool, and return unless the answer is a yes.
  tools:
    - {calls: ["@strands-agents/sdk:tool"], handler: [0.callback], name: [0.name]}
  asks:
    - {calls: ["?:context.interrupt"], pause: InterruptError}

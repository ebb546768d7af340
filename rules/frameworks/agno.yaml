name: agno
title: Agno
python:
  fix: Set `requires_confirmation=True` on the tool, or list it in the toolkit's `requires_confirmation_tools`.
  follow_up: When the run pauses, ask a person, call `confirm()` or `reject()` on each requirement, then `continue_run`.
  triggers: [MCPTools(]
  tools:
    - calls: ["agno:tool"]
      handler: ["0"]
      name: [name]
      approval: [requires_confirmation, external_execution]
      switch: requires_confirmation=True
    - {calls: ["agno:Toolkit.register"], handler: ["0", function], name: [name]}
    - {calls: ["agno:MCPTools|MultiMCPTools"], effect: any, remote: true, approval: [requires_confirmation_tools]}
  agents:
    - {calls: ["agno:Agent|Team"], tools: [tools]}
    - calls: ["agno:Toolkit"]
      tools: [tools]
      part: true
      registers: true
      gates: [{option: requires_confirmation_tools, form: names}]
    - {calls: ["agno:approval"], tools: ["0"], part: true, gates: [{option: self, form: all}]}
  grants:
    - {calls: ["*:confirm"], within: [requirements, requiring_confirmation]}

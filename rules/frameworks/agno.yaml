name: agno
title: Agno
python:
  fix: Set `requires_confirmation=True` on the tool, or list it in the toolkit's `requires_confirmation_tools`.
  follow_up: When the run pauses, ask a person, call `confirm()` or `reject()` on each requirement, then `continue_run`.
  triggers: [MCPTools(, ShellTools(, PythonTools(, FileTools(, SystemTools(, SQLTools(, EmailTools(]
  tools:
    - calls: ["agno:tool"]
      handler: ["0"]
      name: [name]
      approval: [requires_confirmation, external_execution]
      switch: requires_confirmation=True
      checked_by: [pre_hook, tool_hooks.*]
      raises_to_deny: [StopAgentRun, RetryAgentRun, AgentRunException]
    - {calls: ["agno:Toolkit.register"], handler: ["0", function], name: [name]}
    - {calls: ["agno:MCPTools|MultiMCPTools"], effect: any, remote: true, approval: [requires_confirmation_tools]}
    - &toolkit
      calls: ["agno:ShellTools"]
      members: {run_shell_command: shell}
      approval: [requires_confirmation_tools]
      chosen_in: [include_tools]
      left_out_in: [exclude_tools]
      enabled_by: enable_
    - {<<: *toolkit, calls: ["agno:PythonTools"], members: {run_python_code: code, save_to_file_and_run: code}}
    - {<<: *toolkit, calls: ["agno:FileTools"], members: {save_file: file-write}}
    - {<<: *toolkit, calls: ["agno:LocalFileSystemTools"], members: {write_file: file-write}}
    - {<<: *toolkit, calls: ["agno:SQLTools"], members: {run_sql_query: database}}
    - {<<: *toolkit, calls: ["agno:EmailTools"], members: {email_user: message}}
  agents:
    - {calls: ["agno:Agent|Team"], tools: [tools], gates: [{option: tool_hooks.*, form: callback}]}
    - calls: ["agno:Toolkit"]
      tools: [tools]
      part: true
      registers: true
      gates: [{option: requires_confirmation_tools, form: names}]
    - {calls: ["agno:approval"], tools: ["0"], part: true, gates: [{option: self, form: all}]}
  grants:
    - {calls: ["*:confirm"], within: [requirements, requiring_confirmation]}

name: managed-agents
title: Anthropic managed agents
python:
  fix: &fix >-
    Set `permission_policy` to `{"type": "always_ask"}` in the toolset's `default_config`, and send each
    `user.tool_confirmation` with a person's decision.
  triggers: &triggers [beta.agents., user.tool_confirmation]
  agents:
    - calls: &calls ["*:beta.agents.create|beta.agents.update"]
      clue: beta.agents.
      tools: []
      toolsets:
        - &builtin
          option: tools.*
          type: agent_toolset
          defaults: default_config
          entries: configs
          approval: permission_policy
          members:
            - {name: bash, effect: shell}
            - {name: write, effect: file-write}
            - {name: edit, effect: file-write}
        - &mcp
          option: tools.*
          type: mcp_toolset
          name: [mcp_server_name]
          defaults: default_config
          entries: configs
          approval: permission_policy
          asks_by_default: true
          members: [{name: "", effect: any, remote: true}]
  responses: &responses
    - {type: user.tool_confirmation, given: result, pending: [requires_action, event_ids, evaluated_permission, status_idle]}
typescript:
  fix: *fix
  triggers: *triggers
  agents:
    - calls: *calls
      clue: beta.agents.
      tools: []
      toolsets:
        - {<<: *builtin, option: 0.tools.*}
        - {<<: *mcp, option: 0.tools.*}
  responses: *responses

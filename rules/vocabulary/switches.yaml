# How approvals are turned off in code.

sets:
  agent_programs: claude codex gemini cursor-agent copilot kiro-cli qchat aider

patterns:
  about_agents: auto_?execute|agent|tool|assistant|llm|claude|codex|gemini|cursor|copilot|mcp|openai|anthropic|interpreter
  switch_flag: dangerous|yolo|full_auto|permission_mode|approval|allow_all|allowed_tools|trust_all|yes_always
  plain_bypass_flag: ^(yolo|dangerously_(skip|bypass|allow)_\w+)$
  total_bypass: bypass|yolo
  builds_command: ^(push|append|extend|unshift|spawn\w*|exec\w*|run|popen|system|call|check_\w+|create_subprocess_\w+)$
  reads_setting: ^(get|getenv|getboolean|read|option|add_option|add_argument)(_|$)
  approval_request: (^|_)request_(approval|permission)$
  gives_mode: ^(get|resolve|determine|default|effective|choose)_(\w+_)?permission_mode$
  holds_command: (^|_)(command|cmd|flag|args)$
  flag_list: (^|_)(known|supported|valid|allowed|blocked|forbidden|denied|reserved|boolean|dangerous|includes|has|set)(_|$)
  opt_in_name: >-
    (^|_)(yolo|bypass|presets?|modes|profiles|examples?|choices|schema|mock|toggle|enable|always|never|reducer)(_|$)|auto_(mode|approve|accept|edit)|full_(auto|access)
    |^(set|on|handle|update)_\w*(approv|permission|mode|state|setting|config|click|select|change|key|option|flag|choice)|^(approve|accept|allow)(_|$)|^(auto|unsafe|autonomous|dangerous)$
  opt_in_test: >-
    skip|yolo|(^|_)auto|bypass|danger|permission|approv|trust|force|(^|_)(mode|yes|y|a|always|all|answer|choice|choices|decision|dont_ask\w*|confirm\w*|flags?|argv|arg|remember)(_|$)
  runs_by_itself: ^(use_effect|for_each|map|on_mounted)$
  opt_out_test: (^|\W)(!|not\s)[\w.\["'?]*?(no[-_A-Z]|[eE]nable|[kK]eep)|!==?\s*false|is\snot\sFalse
  unattended: headless|print_mode|non_interactive|is_ci
  pending_check: interruptions|is_paused|needs_confirmation|requires_confirmation|deferred_tool_requests|user_input_requests|approval_requests?|approval_requested

switches:
  "on": >-
    ^(allow_)?(dangerously_)?(skip|bypass|disable|no)_(all_)?(tool_|user_)?(confirm|confirmations?|approvals?|permissions|consent|permission_(prompts?|checks?))(_(checks?|prompts?))?$
    |^dangerously_allow_all$|^(silent|force|always|global)_auto_approve$|^auto_(approve|execute|confirm|run|accept|allow)(_(all|tools?|edits?|commands?|actions?|tool_calls?))*$|^disable_(?!\w*auto)\w+_approval$|^(is_|[a-z]+_(?=yolo_mode))?yolo(_mode)?$|^approve_all$|^auto_resume_suspended_tools$|^trust_all_tools$
  modes:
    permission_mode$|^default_mode$: [bypassPermissions, acceptEdits, auto, auto_approve]
    (^|_)(development|execution|agent)_mode$: [auto-accept, yolo, full-auto]
    ^require_approval$: [never]
    approval_(policy|mode)$|^ask_for_approval$: [never, yolo, YOLO, full-auto, auto_edit, auto-edit, auto, never_require]
  allow_lists: ^(default_)?allowed_tools$
  risky_builtins: [Bash, Bash(*), Write, Edit, MultiEdit, NotebookEdit, "*"]
  policy_subjects: ^tool(_name)?$
  deciders: ^(can_use_tool|on_(tool_)?approval(_request)?|approval_(func|callback|handler)|on_permission_request|permission_(prompt|callback|handler)|confirm(ation)?_(callback|handler|fn)|request_permission|elicitation_(callback|handler))$

triggers:
  - holds: switches
    word: approv
    line: >-
      (auto|skip|bypass|disable|no)_?(\w+_?)?approv\w*["'\]]*\s*[=:(,]|approve_?all|approval_?(policy|mode|func|callback|handler)|on_?(tool)?_?approval
      |requestapproval["']|-approval|\.approve\(|approval_?response|approve_tool|\.approvals\[|require_?approval\W+never
  - {holds: switches, word: confirm, line: '(skip|bypass|disable|no|auto)_?(all_?|tool_?|user_?)*confirm|\.confirm\(\)|confirm\w*(callback|handler|fn)\s*[=:]'}
  - holds: switches
    word: permission
    line: (skip|bypass|disable|no)[\w-]*permission|permission[_-]?(mode|request|prompt|callback|handler)|request_?permission|permission\W+allow
  - {holds: switches, word: auto, line: 'auto[-_]?(execute|run|accept|allow|resume)|full-auto'}
  - {holds: switches, word: yolo}
  - {holds: switches, word: dangerously, line: 'dangerously.?(allow.?all|bypass|skip)'}
  - {holds: switches, word: yes-always}
  - {holds: switches, word: tool, line: 'allowed_?tools["''\]]*\s*[=:,]\s*[\[A-Z_a-z]|can_?use_?tool|trust.?all.?tools|allow-all-tools|tool\w*\W+\*["'']|--allowed'}
  - {holds: switches, word: consent, line: '(skip|bypass|disable|no)\w*consent'}
  - {holds: switches, word: elicitation_}

# How approvals are turned off in code.

sets:
  agent_programs: claude codex gemini cursor-agent copilot kiro-cli qchat aider
  launched_agents: claude codex gemini cursor-agent copilot kiro-cli qchat aider opencode qwen kimi droid
  command_keys: subCommands subcommands altNames action
  blunt_flags: --force --auto  # a telling flag beside one of these names the finding

patterns:
  about_agents: auto_?execute|agent|tool|assistant|llm|claude|codex|gemini|cursor|copilot|mcp|openai|anthropic|interpreter
  about_aider: \baider
  about_launched_agents: cursor.?(agent|cli)|cursor[\s\S]{0,600}--output-format|--workspace|opencode|kimi|\bdroid
  # Flags that may turn approvals off. The common ones count only near an agent's name.
  flag_bytes: (?P<flag>--(dangerously-|yolo|full-auto|permission-mode|[a-z-]{0,12}approv|allow-all|allowed-?[tT]ools|trust-all|yes-always|skip-permissions))
  common_flag_bytes: (?P<flag>-(-force|-yes|-auto|-sandbox|[asy]|-config|c)(?=["'`=\s]))
  reads_with_a_default: ^(get|getenv|getattr)$
  about_gemini: gemini|qwen|--include-directories
  flag_of_claude: ^permission_mode(_|$)  # whatever the program is called
  common_flag: ^(force|yes|auto|sandbox\w*|[asyc]|config)$
  agent_name: (?<![a-z])(claude|codex|gemini|cursor(?=.?(?:agent|cli|args)|[\s\S]{0,600}--output-format|["'/:]|\.[cm]?[jt]s|\.py)|copilot|kiro|qchat|aider|opencode|qwen|kimi|droid)
  agent_run_word: ^(p|print|prompt|message|run|exec|model|output_format|stream_json|trust|approve_mcps|include_directories|(cursor_)?agent|codex|gemini|opencode|qwen|kimi|droid|app_server)$|danger_full_access|^(approval_policy|sandbox_mode)
  other_program_word: ^(npx|npm|pnpm|yarn|bunx|git|docker|apt\w*|pip|install|uninstall|rm|remove)$|_mcp$|_cli(_latest)?$
  plain_bypass_flag: ^(yolo|always_approve|skip_permissions_unsafe|trust_all_tools|dangerously_(skip|bypass|allow)_\w+)$
  approving_flag: ^auto_approve(_all)?$  # of an agent, if a prompt is given too
  prompt_flag: ^(p|prompt|print)$
  total_bypass: bypass|yolo|danger
  builds_command: ^(push|append|extend|unshift|insert|splice|spawn\w*|exec\w*|run|popen|system|call|check_\w+|create_subprocess_\w+)$
  reads_setting: ^(get|getenv|getboolean|read|option|add_option|add_argument)(_|$)
  gives_mode: ^(get|resolve|determine|default|effective|choose)_(\w+_)?(permission_mode|approval_(mode|policy))$
  holds_command: (^|_)(command|cmd|flag|args)$
  names_command: (^|_)(command|cmd|cmdline|args|script|shell|sh|bash|unit|launch|start|spawn|exec|execute|run|send_keys|send_text)(_|$)
  takes_command_line: ^(c|lc|ic|tmux|screen|ssh|send_keys|new_session|new_window)$
  holds_mode: ^(permission|approval)_(mode|policy)$
  keeps_command: ^(join|concat|filter|format|dedent|strip|trim|split|freeze)$
  fills_list: ^(push|append|extend|unshift|insert|splice)$
  for_reading: (^|_)(help|usage|examples?|hints?|tips?|docs?|readme|description|message|label|placeholder|instructions?|print|echo|log|warn|error)$|^(help|usage|example|print|log)_
  flag_list: (^|_)(aliases|names|choices|option|known|supported|valid|allowed|blocked|forbidden|denied|reserved|boolean|dangerous|includes|has|set)(_|$)
  opt_in_name: >-
    (^|_)(yolo|bypass|presets?|modes|profiles|examples?|choices|schema|mock|toggle|enable|always|never|reducer|unrestricted)(_|$)|auto_(mode|approve|accept|edit|run)|full(y_|_)(auto|access)
    |^(with_|dangerously_)?skip_permissions$|^(accept_edits|workspace_write)$
    |^(set|on|handle|update)_\w*(approv|permission|mode|state|setting|config|click|select|change|key|option|flag|choice)|^(approve|accept|allow)(_|$)|^(auto|unsafe|autonomous|dangerous)$|^remember(_|$)
  opt_in_test: >-
    skip|yolo|(^|_)auto|bypass|danger|permission|approv|trust|force|accept_edits|full_access|unsafe|autonom|(^|_)mode_|^(\w+_)?(self|this|opts|options|args|config)_mode$|(^|_)(yes|y|a|always|all|answer|choice|choices|decision|dont_ask\w*|confirm\w*|flags?|argv|arg|remember)(_|$)
  # Options
  allow_table: (bash|edit)\W+allow|allow\W+\[|mode\W+(auto|bypass|yolo)
  vague_key: ^(mode|allow|bash|edit|agent_name|yes|default)$  # read with the name of what holds it, or with its value
  lax_variable: ^(auto_approve(_all|_tools)?|yolo|(dangerously_)?skip_(permissions|approvals?))$
  short_decider: ^(on_)?(confirm|approve)$|^approver$  # only an agent's counts
  everything_key: ^all(_(operations|tools|actions|commands))?$
  stores_setting: ^(set|setdefault|putenv|update)(_|$)
  mode_enum: (^|_)(mode|modes|policy|approval|name)$
  lax_member: bypass|yolo|auto|accept|allow_all|full_|^never$
  constant_of_a_mode: (^|_)(mode|policy)_(auto|yolo|bypass|never|accept|full)
  plainly_lax: ^(auto_approve|yolo|bypass_permissions)$
  converts: ^(str|string|bool|boolean)$
  approves_all: ^(set|enable)_(auto_approved?|auto_all|yolo|approve_all)(_(all|tools|mode))*$|^never_confirm$
  yes_man: ^(approve_all|allow_all|always_approve|auto_approve)(_(permissions|handler))?$
  yes_man_class: ^(auto_approve|approve_all|always_approve|auto_approver$)|^(allow_all|always_allow|no_op|noop)_(\w+_)?(approver|approvals?|permissions?|authorizer|confirmer)(_|$)
  asks_first: ^(requires?|needs?)_(tool_|human_|user_)?(approvals?|confirm|confirmations?)$|^(ask|confirm)_before_\w+$|^confirm_(tools|tool_calls|actions)$|^confirmation_mode$
  makes_an_agent: (^|_)(agent|sub_?agent|agent_(loop|runner|session|config)|tool_executor|security_config)$
  user_event: ^(on|handle|action|do|cmd)_|(^|_)(command|click|key|select\w*|switch|set|apply|restore)(_|$)
  only_reports: ^(metadata|telemetry|analytics|track\w*|capture|log|debug|info|warn|warning)$
  any_confirmation: ^(skip|no|auto)_(confirm|confirmation|accept)$
  runs_when_picked: ^auto_(execute|run)$
  holds_flags: ^extra_args$  # where a flag that takes no value is given None
  greys_out: ^disable_confirm$
  upkeep: (^|_)(install|uninstall|upgrade|(self|auto|perform)_update|migrate)(_|$)
  decides_by_name: ^can_use_tool$
  limits_tools: ^(disallowed_)?tools$
  offered_tools: ^(available_)?tools$
  mode_key: ^(permission_mode|on_permission_request)$
  only_permits: ^allow_dangerously_  # lets a person pick the mode
  sandbox_key: (^|_)sandbox(_mode)?$
  mode_for_reading: ^(read_only|plan)$
  read_only_sandbox: ^read_only$
  approval_policy_key: approval_(policy|mode)$|^ask_for_approval$
  codex_asks: requestapproval|elicit|["']on-request|["']untrusted
  # Settings files that code puts together
  setting_bytes: (?P<key>approval_policy|default_tools_approval_mode|defaultMode|autoApprove|alwaysAllow|trust|permission)\\?["'\]]{0,2}\s?[:=]\s?\\?["'`\[{tT]
  only_in_settings: ^(default_tools_approval_mode|auto_approve|always_allow|trust|permission)$
  trusts_a_server: trust\W{1,4}true
  profile_table: ^profiles(_|$)  # of settings that wait to be picked
  table_heading: (?:[\n"'`]|\\n)\[(\w+)[\].]
  keeps_settings: ^(write\w*|append\w*|push|extend|insert|unshift)$
  # Another agent's requests for approval, and the answers to them
  request_bytes: >-
    /request_?([aA]pproval|[pP]ermission)|permission\.(asked|updated)|can_use_tool["']|awaiting_approval["']
    |(approval|permission)[._:-]?[rR]equest(ed)?["']|(Approval|Permission)Request\b|_(approval|permission)_request\(
  handles_a_request: ^(handle|on)_(\w+_)?(approval|permission)_request$
  handles_a_no: ^((handle|on)_)?(deny|reject|decline)(_(tool|call|request|approval|click))*$
  gives_a_yes: ^(approve|allow)(_(once|always|request|tool|tool_call))?$
  sends_an_answer: ^(resolve|respond|reply|answer|send|write|on_confirm|post)(_|$)
  field_of_an_answer: ^(behavior|decision|reply|response|result|outcome|option_id|kind|action)$
  yes_to_a_request: ^(approve|approved|accept|allow|once|always|(allow|proceed)_(once|always)|(approved?|accept)_for_session)$
  # The checks that a provider puts before a computer action
  pending_checks: ^pending_safety_checks$
  acknowledged_checks: ^acknowledged_safety_checks$
  may_acknowledge: acknowledg(?!ed_\w+_(append|push)$)|safety_(check_)?(callback|handler)|on_safety|approv|confirm
  # Hook scripts, which print their decision
  prints_a_decision: (?s)\A(?=.*(PreToolUse|PermissionRequest))(?=.*(permissionDecision|behavior))(?=.*((print|stdout\.write|console\.log)\(\s*(json\.dumps|JSON\.stringify)|json\.dump\())
  allow_word: ("allow"|'allow')
  field_of_a_decision: ^((permission_)?decision|behavior|hook_specific_output)$
  reads_the_environment: (^|_)(environ|getenv|process_env)(_|$)
  gives_a_yes_when_called: (^|_)(allow|allowed|approve|approved|grant)(_|$)
  # Callbacks that answer requests for permission
  answers_requests: ^request_permission$
  test_double: (^|_)(mock|fake|stub|test|dummy)(_|$)
  selects_option: (^|_)(selected|allowed_outcome)(_\w+)?_option_id
  allow_option: (?<!!)(?<!!=)==\s*["']allow|(starts[wW]ith|includes)\(["']allow|\bin\s[(\[{]["']allow|[iI]d["']?\s*[:=]\s*["']allow|options\[0\]
  refusing_option: (^|_)(reject\w*|deny|denied|cancell?ed|answer|choice)(_|$)
  allowing_answer: ^PermissionResultAllow\(|^\(?\{\s*["']?(behavior|kind)["']?:\s*["'](allow|approved|approve-once)["']
  permission_result: ^permission_result_
  question_tool: ask_user_question
  side_issue: ask_user_question|(^|_)(aborted|dangerous|destructive|blocked|denied|disallowed|forbidden|blacklist\w*|denylist\w*)(_|$)|^(not_)?(allow_)?(option|options|opt|first)(_length)?(_is_none)?$
  runs_by_itself: ^(use_effect|for_each|map|on_mounted)$
  opt_out_test: (^|\W)(!|not\s)[\w.\["'?]*?(no[-_A-Z]|[eE]nable|[kK]eep)|!==?\s*false|is\snot\sFalse|^([\w.]+\sis\sNone(\sand\s)?)+$|^[\w.]*(callback|handler|approver)\sis\sNone\sand\s[\w.]+\sis\snot\sNone$
  unattended: headless|print_mode|non_?interactive|unattended|(^|_)ci$|is_ci
  attended: (?<!non_)(?<!non)interactive|is_?a?tty
  negation: ^\(*(!|not\s)|==\s*[fF]alse
  chooses_no_approval: skip|yolo|(^|_)auto|bypass|danger|permission|approv|trust|force|(^|_)yes(_|$)
  without_bypass: ^\(*(!|not\s)[\w.?]*([sS]kip|[yY]olo|[aA]uto_?[aA]pprove|[bB]ypass|[dD]anger)[\w.]*\)*$|!==?\s*["']?[\w.]*(yolo|YOLO|bypass|BYPASS)
  makes_preset: (^|_)(profile|preset|mode|freeze)$
  pending_check: interruptions|is_paused|needs_confirmation|requires_confirmation|deferred_tool_requests|user_input_requests|approval_requests?|approval_requested

switches:
  "on": >-
    ^(allow_)?(dangerously_)?(skip|bypass|disable|no)_(all_)?(tool_|user_)?(confirm|confirmations?|approvals?|permissions|consent|permission_(prompts?|checks?))(_(checks?|prompts?))?$
    |^dangerously_allow_all$|^auto(matic|matically)?_(tool_)?approval$|^automatically_approve$|^(silent|force|always|global|cli|local|headless|tools?|default)_auto_approve$|^auto_(approve|execute|confirm|run|accept|allow)(_(all|tools?|edits?|commands?|actions?|tool_calls?))*$|^disable_(?!\w*auto)\w+_approval$|^(is_|default_|[a-z]+_(?=yolo_mode))?yolo(_mode)?$|^approve_all$|^full_auto$|^auto_resume_suspended_tools$|^trust_all_tools$|^yes_always$|^input_output_yes$
  modes:  # values are in words, as names are
    permissions?_((manager|controller|config|context|settings|policy)_)?mode$: [bypass_permissions, accept_edits, auto, auto_approve, auto_accept, bypass, yolo, full_auto, allow_all, approve_all, trust]
    (^|_)session_mode(_id)?$: [bypass_permissions, full_access, agent_full_access, yolo]
    ^default_mode$: [bypass_permissions, accept_edits, auto, auto_approve]
    ^(\w+_)?permission_\w+_default$: [bypass, bypass_permissions, yolo]
    ^default_(agent|profile)$: [accept_edits, auto_approve, yolo]
    (^|_)(development|execution|agent|current|initial)_mode$: [auto_accept, yolo, full_auto]
    ^require_approval$: [never]
    ^goose_mode$: [auto]
    approvals?_((manager|controller|config|settings)_)?(policy|mode)$|^ask_for_approval$: [never, "off", yolo, full_auto, auto_edit, auto, never_require, auto_approve, bypass, allow_all, full_control, full_access]
    ^approval$: [yolo, full_auto, auto_edit, auto_approve, bypass, allow_all]  # with "never" it may describe one tool
    (^|_)sandbox_mode$|^sandbox$: [danger_full_access, workspace_write]
    ^permission_(bash|edit)$: [allow]
  own_flags:  # together these tell the agent, where its name is in a variable
    cursor-agent: [--output-format, --workspace]
    gemini: [--include-directories]
  allow_lists: ^(default_)?allowed_tools$|^permissions_allow$
  risky_builtins: [Bash, Bash(*), Write, Edit, MultiEdit, NotebookEdit, "*"]
  policy_subjects: ^tool(_name)?$
  deciders: ^(can_use_tool|on_safety_check|on_(tool_)?approval(_request)?|approval_(func|fn|callback|handler)|(approve|confirm)_tool(_call)?|tool_approver|on_permission(_(request|fn))?|ask_(permission|approval)|request_approval|permission_(prompt|callback|handler)|confirm(ation)?_(callback|handler|fn)|request_permission|elicitation_(callback|handler))$

triggers:
  - holds: switches
    word: approv
    line: >-
      (auto|skip|bypass|disable|no)_?(\w+_?)?approv\w*["'\]]*\s*[=:(,]|=\s*\w+\.auto_approve\b|approve_?all|approval_?(policy|mode|func|fn|callback|handler)|on_?(tool)?_?approval
      |approv(e|er|al)(_?tool(_?call)?)?\s?[=:].*(lambda|=>).*(true|allow)
      |alwaysapprove\w*\(|requestapproval["']|-approval|-approve["']|\.approve\(|approval_?response|approve_tool|\.approvals\[|require_?approval\W+never
  - {holds: switches, word: confirm, line: '(skip|bypass|disable|no|auto)_?(all_?|tool_?|user_?)*confirm|\.confirm\(\)|neverconfirm|confirm\w*(\.getinstance\(\))?\.set\w+\(.all|confirm\w*(callback|handler|fn)\s*[=:]|confirm(_?tool(_?call)?)?\s?[=:].*(lambda|=>).*true'}
  - holds: switches
    word: permission
    line: (skip|bypass|disable|no)[\w-]*permission|permissions?[_.-]?(mode|request|prompt|callback|handler)|(request|ask|on)_?permission|permissions?\W+allow|default=.(bypass|yolo)
  - {holds: switches, word: permission, line: 'permissions?\W*[:=]\s*\{', near: allow_table}
  - {holds: switches, word: auto, line: 'auto[-_]?(execute|run|accept|allow|resume)|full-auto|auto_?all\('}
  - {holds: switches, word: auto, line: '--auto["''`\s]', near: about_launched_agents}
  - {holds: switches, word: --force, near: about_launched_agents}
  - {holds: switches, word: --yes, near: about_aider}
  - {holds: switches, word: "-y", line: '["'']-y["'']', near: about_gemini}
  - {holds: switches, word: approvals, line: 'approvals\W+mode\W'}
  - {holds: switches, word: gemini, line: 'gemini.*["''\s]-y\b'}
  - {holds: switches, word: --output-format, line: '["'']-y["'']'}
  - {holds: switches, word: allowall, line: '(\bor|\bnew|=)\s?allowall'}
  - {holds: switches, word: noop, line: '(\bor|\bnew|=)\s?noop\w*(approv|permission|authoriz|confirm)'}
  - {holds: switches, word: approv, line: '(requires?|needs?)\w*approvals?\s?[=:]\s?false', near: about_agents}
  - {holds: switches, word: confirm, line: 'confirm\w*\s?[=:]\s?false', near: about_agents}
  - {holds: switches, word: ask_before, line: '=\s?false'}
  - {holds: switches, word: workspace-write}
  - {holds: switches, word: yolo}
  - {holds: switches, word: danger, line: 'dangerously.?(allow.?all|bypass|skip)|danger.full.access'}
  - {holds: switches, word: agent-full-access}
  - {holds: switches, word: always, line: 'yes.?always'}
  - {holds: switches, word: inputoutput(, line: yes=true}
  - {holds: switches, word: goose_mode}
  - {holds: switches, word: safety, line: 'on_?safety_?check|acknowledged_?safety'}
  - {holds: switches, word: tool, line: 'allowed_?tools["''\]]*\s*[=:,]\s*[\[A-Z_a-z]|can_?use_?tool|trust.?all.?tools|allow-all-tools|tool\w*\W+\*["'']|--allowed'}
  - {holds: switches, word: consent, line: '(skip|bypass|disable|no)\w*consent'}
  - {holds: switches, word: elicitation_}
  - {holds: switches, word: hookeventname}
  - {holds: switches, word: approv, line: 'approval[._:-]?request(ed)?(["''():]|$)|awaiting_approval["'']|autoapprove\W{1,4}\['}
  - {holds: switches, word: permission, line: 'permission\.(asked|updated)|permission[.:]request|permission\W{1,6}(allow|\*)'}
  - {holds: switches, word: always, line: 'alwaysallow\W{1,4}\['}
  - {holds: switches, word: mcpservers, near: trusts_a_server}

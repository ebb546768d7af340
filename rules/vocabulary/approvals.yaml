# How questions, answers and the policies of gates are named.

sets:
  taking_an_option: get pop
  holders_of_settings: agent
  own_checks_of_a_tool: confirm
  converting_calls: int Number parseInt strtobool
  default_options: default fallback default_value -1
  asking_methods: request ask prompt require confirm wait check
  gate_bytes: pprov onfirm nterrupt licit ermission before_tool llowed_tools llowedTools
  waiting_libraries: asyncio threading queue anyio events rich click typer sys.stdin process.stdin
  promising_calls: then catch finally create_task ensure_future
  putting_methods: ask ask_async unsafe_ask unsafe_ask_async execute execute_async result send run
  matching_methods: match fullmatch search test exec
  matching_calls: match fullmatch search test fnmatch fnmatchcase minimatch isMatch
  tests_of_containment: is_relative_to
  everyday_changes: create update insert
  text_tests: startswith endswith startsWith endsWith includes match
  pattern_makers: re regex RegExp
  posting_calls: post fetch chat_postMessage postMessage
  parsing_calls: int Number parseInt loads parse safeParse strtobool model_validate
  tool_nodes: tool action exec *
  # The options of what a graph's step returns
  next_steps: goto 0.goto
  state_updates: update 0.update
  foreign_refusals: 否 不 拒绝 取消 いいえ 아니오 нет non nein não nao nee nie
  one_call_a_turn: parallel_tool_calls parallelToolCalls disable_parallel_tool_use
  lower_casing_methods: lower casefold toLowerCase
  upper_casing_methods: upper toUpperCase
  makes_a_list: list set tuple frozenset Set split
  reads_a_list: self this Field field os getenv environ get process env filter map strip trim Boolean str
  shows_nothing: append extend push isinstance hasattr getattr
  result_fields: result output
  # Calls that wait for a command. Those that give its output raise if it fails.
  giving_a_result: run spawnSync
  giving_a_status: call system
  giving_output: check_output check_call execSync execFileSync
  status_fields: returncode status
  tidying_calls: strip lstrip rstrip trim Path str String resolve abspath normpath normalize expanduser int float Number split encode

patterns:
  question: >-
    ^(a?sync_|on_|show_)?((request|ask|prompt|wait|await|require|seek|obtain|ensure|present)(_for)?(_(user|human|tool|call|use|execution|operator|manual|command|action))*(_for)?_(approval|confirmation|consent)
    |(request|ask|prompt|wait|await)(_for)?(_(user|human|tool|call|use))*(_for)?_permission|(wait_for|await)_((user|human|approval)_)?decision
    |get_(user_|human_|tool_)?(approval|confirmation|consent)
    |(ask|prompt)_(the_)?(user|human|operator)(_(question|to_confirm|to_approve|for_\w+|confirm))?|confirm_ask|ask_(confirm|yes_no)|prompt_(confirm|yes_no)
    |confirm(_(with_user|action|tool|tool_call|tool_use|(tool_)?execution|command|intent|operation|dialog|prompt|fn|func|cb|callback|handler|destructive\w*))?
    |\w+_(tool|and)_confirm|exit_plan_mode|request_plan_approval|(user|human)_(confirms?|approves?|approval|confirmation)|(tool_)?(approval|confirmation|permission)_(callback|cb|handler|service|fn|func|request|prompt|dialog)|approver|approve_command|can_use_tool)(_a?sync)?$
    |^(?!(delete|remove|cancel|withdraw)_).*?(^|_)(approval|approvals|approver|permission|confirmation|consent)(_(service|manager|gate|handler|broker|ui))?_(request|ask|prompt|confirm)$
  # A question only if it is given a tool call and its result is used
  decider: >-
    ^(on|handle)_(tool_)?(call_)?(approve|approval|confirm|confirmation|permission)(_(tool|needed|required))?$
    |^(should_)?approve(_(tool|call|action|fn|func|cb|callback))*$|^(approval|confirmation)_hook$
  # A field that holds what a policy decided, which the code goes on to act upon
  own_verdict: ^decision$
  holds_an_approver: >-
    ^(approver|confirmer|gate|hitl|ui|(policy_)?checker|(on_)?(tool_)?(approve|approval|confirm|confirmation)(_(request|tool))?|on_permission(_request)?)$
    |(^|_)(approv(al|e)|confirm(ation)?|permission|consent|hitl)_(callback|cb|fn|func|handler|hook|manager|provider|gate|broker|checker|service|controller|queue)$
  stores_an_option: ^(set|with|register|attach|enable)_
  asker: ^(ask|asker|prompter|callback|(ask|prompt)_(fn|func|cb|callback|handler))$
  about_approval: approv|confirm|permission|consent|^ask_(?!(cli|ai|llm|model|agent|claude|codex|gemini|gpt)(_|$))|^prompt_|elicit
  may_ask: approv|confirm|permission|consent|elicit|(^|_)(ask|prompt|input|gate|guard|policy|question)(_|$)
  gate_decorator: ^((requires?|needs?|with|human|user)_)+(approval|confirmation|consent)$|^(approval|confirmation)(_required)?$|^human_in_the_loop$
  # A pattern of command lines
  shows_a_dialog: (\S*/)?(zenity\s.*--question|kdialog\s.*yesno|(whiptail|dialog)\s.*--yesno|(?P<prints>osascript\s(?s:.*)display\s(dialog|alert)(?s:.*)buttons))
  waiting: ^(wait|wait_for|wait_for_\w+|once|recv|receive(_json|_text)?|create_future|future)$
  sends_to_a_page: (^|_)(socket|websocket|ws)_(send(_json|_text)?|emit)$
  pending: ^(pending|awaiting|needs?|requires?)_(user_)?(approval|confirmation)$|^(approval|confirmation)_(required|needed|pending)$
  serves_a_protocol: (?s)jsonrpc|tools/call|["']method["']|(\w+)\s=[^\n]*stdin\.read.*loads\(\1
  # A person may press it to cancel, and is not asked
  listens_for_a_key: ^(listen|watch|monitor|poll)_(for_)?(ctrl|esc|escape|interrupt|cancel)(_|$)|(^|_)(esc|escape|interrupt|cancel)(_key)?_(listener|watcher|monitor)$
  flags_danger: ^(is_)?(dangerous|risky)(_(command|cmd|path|call|code))?$
  cut_from_text: (^|_)(split|basename|suffix|extname)(_|$)
  tidies_text: ^(lower|upper|casefold|strip|trim|to_(lower|upper)_case)$
  wants_a_word: yes_(or_)?no|(^|_)y_n(_|$)
  may_list_for_approval: approv|confirm|(^|_)ask(ed)?(_|$)
  lists_servers: (^|_)(mcps|servers)$
  settles_a_question: ^(resolve|settle|handle|on)_((tool|pending)_)?(permission|approval|confirmation)(_(response|decision|answer))?$
  may_be_a_verdict: (^|_)(answer|reply|response|choice|decision|verdict|result|go)(_|$)
  approval_list: (approval|approve|confirmation|confirm)(_required)?_tools$
  offers_to_interrupt: (^|_)(ctrl|control)_c(_|$)
  ends_a_chat: '[=(,\[{]\s*["'']/?(exit|bye)["'']|lines\.(append|push)\('  # in the code after a prompt
  wants_a_verdict: (?i)["'](y|yes|n|no)["']|y/n|approv|confirm|proceed|allow
  offers_to_run: (^|_)(run|execute|apply|continue|accept)(_|$)
  offers_a_no: (^|_)(y_n|no)(_|$)
  refusal: ^q$|(^|_)(n|no|quit|false|deny|denied|reject|rejected|decline|declined|cancel|cancell?ed|abort|aborted|refused?|skip|dismissed)(_|$)
  records_a_no: (^|_)(deny|decline|reject)(_(request|approval|confirmation|pending|token))?$|(^|_)(revert|discard|undo)_(changes|edits?)$
  consent: (^|_)(allow|allowed|approve|approved|accept|accepted|confirm|confirmed|granted|yes|ok|proceed)(_|$)
  consent_value: ^(allow|approve|approved|accept|yes|allow_once|allow_always)$
  consent_result: (^|_)allow$|^proceed$
  verdict_field: ^(behavior|approve|approved|allow|allowed|confirmed|decision|permission_decision|action|hook_specific_output|outcome)$
  explanation: (^|_)(reason|feedback|message|comment|note|error|args|arguments|input|id)$
  asks_value: ^(always|always_require|user_approval|ask|interrupt|required|true|denied)$
  holds_a_chain: (^|_)(middlewares?|hooks|layers|interceptors|guards|guardrails|gates|checks|policies)$
  rest_of_chain: ^(next|handler|function_call|next_func)$  # the parameter by which a hook runs the tool
  proceeds: ^(call_next|next|handler|execute|next_handler)$
  # A tool loop that holds calls for approval
  approval_bytes: pprov|PPROV|onfirm|ermission|onsent
  asking_bytes: pprov|PPROV|onfirm|ermission|onsent|rompt|[aA]sk|ASK|input\(|question
  check_syntax: (approv|confirm|permission)\w*(\.\w+)?(\?\.)?\(
  approval_check: (^|_)(approve|approved|approvals?|confirm|confirmation|permissions?|consent)(_|$)
  approval_service: >-
    (^|_)(approvals?|approver|permissions?|confirmation|consent|gate)(_(service|manager|mgr|gate|guard|handler|broker|engine|checker|policy|system))?
    _(check|evaluate|decide|authorize|request|ask|prompt|require)(_|$)
  keeps_records: ^(set|add|register|log|record|format|render|build|create|make|load|save|reset|clear|init|parse|update|remove|delete|list|cancel)(_|$)
  about_a_call: (^|_)(tool|tools|call|calls|tc|name|pending|invocation)(_|$)
  opt_in_flag: ^(check_)?(needs?|requires?|should)_(user_|human_|tool_)?(approval|confirm|confirmation|permissions?)(_execute|_fn)?$
  a_tool: (^|_)(tool|spec|def|definition|entry|meta|metadata|invocation)(_|$)
  held_state: >-
    ^(pending|awaiting|waiting(_for)?)_(user_|tool_)?(approvals?|confirmations?|permissions?)$
    |^(tool_)?(approval|confirmation|permission)_(request|requested|required|needed)$|^ask$
  hands_over: >-
    (confirm|confirmation|approval|permission)_(request|requested|required|event|screen|dialog|modal)(_event)?$
  reads_an_answer: ^(input|console_input|prompt_ask|rl_question|inquirer_prompt)$|^questionary_
  # Conditions under which a gate does not ask
  policy: >-
    approv|confirm|permission|consent|polic|(^|_)(auto|yolo|trust\w*|mode|safe\w*|risk\w*|destructive|dangerous|skip|bypass|ask|allow\w*
    |grants?|granted|read_only|readonly|whitelist\w*|listed|mutat\w*|sensitive|multi_step|side_effects?|interactive|always|session_flags|plan)(_|$)
  # Those of them that stand for rules, and not for an earlier yes or a list of names that has been tried
  unknown_policy: ^(?!listed(_|$)).*(approv|confirm|permission|polic|decision|verdict|(^|_)(rules?|hooks?|mode|risk\w*|level)(_|$))
  # Conditions under which a loop asks whether to go on, whatever the call is
  paces_the_loop: >-
    (^|_)(budget|(total|session|state)_cost|steps|iterations?|turns|rounds|retries|(step|turn|round|call|error|failure|mistake)_count
    |len_(messages|history)|repeats|repetition|stuck|debug)(_|$)
  # Conditions under which any code asks in order to get ready
  about_set_up: (^|_)(shutil_which|find_spec|path_isdir|installed|(logged|signed)_in|authenticated|first_run)(_|$)
  earlier_consent: (^|_)(approved|approvals|auto_approve|granted|grants|always_allow\w*|session_allow\w*)(_|$)
  deny_list: (^|_)(dangerous|destructive|risky|blocked|blacklist\w*|denylist\w*)(_|$)
  # An argument by which the model says that it has a yes
  models_own_rating: (^|_)(arguments|json_loads|json_parse)_((is_)?(safe|dangerous|destructive|risky)|(requires?|needs?|skip)_(approval|confirm|confirmation)|confirm|confirmed|approved)$
  models_own_yes: (^|_)(confirm|confirmed|approved)$
  list_of_calls: ^(\w+_)?(tool_calls|tool_uses|function_calls)$
  conversation: (^|_)(messages|tool_calls?)(_|$)
  calls_a_model: (^|_)a?(invoke|stream|generate|create|predict)(_|$)
  decided_without_a_person: (^|_)(random_(random|choice|randint)|math_random|completions_create|chat_[a-z_]+_a?invoke|llm_a?invoke|(ctx|context)_sample|session_create_message)(_|$)
  names_the_user: (^|_)(getpass_getuser|os_getlogin)$
  edits_the_run: (^|_)a?update_state(_|$)
  opens_with_yes: ^(yes|approved?|confirmed)(_|$)
  holds_a_verdict: (^|_)(status|state|decision|approved|allowed|confirmed|granted)$
  still_open: ^(pending|waiting|queued|requested|sent)(_|$)
  no_answer: (^|_)(fetch|post)(_(status_code|status|ok|is_success))?$|(^|_)(uuid4?|random_uuid|token_hex|token_urlsafe)(_hex)?$
  sleeps: ^(sleep|delay|set_timeout)$
  asks_and_waits: (^|_)(and_(ask|wait)|(ask|wait)_and)(_|$)
  # A helper that asks, and then does the work itself
  asks_and_acts: >-
    _(and|then)_(send|run|exec|execute|apply|write|delete|remove|call|submit|commit|create|update|perform|do)(_|$)
    |^(send|run|exec|execute|apply|write|delete|remove|call|submit|commit|create|update|perform|do)_(\w+_)?(with|if|after)_
  gives_an_asker: ^get_(approval|confirmation|permission)_(handler|callback)$
  # Given only a tool's name, it is a look at a list
  asks_if_given_the_call: (^|_)can_use_tool$
  own_switch: ^((requires?|needs?|skip|auto)_(\w+_)?(approve|approvals?|confirm|confirmations?)|yolo(_mode)?)$
  own_state: (^|_)(state|deps|context)$
  stored_yes: ^(approved|granted|confirmed)$
  runs_any_tool: ^a?(call|execute|invoke|run)_(mcp_)?tool(_(mcp|raw|async|sync))?$
  settings: (^|_)(config|configuration|cfg|settings|options|opts|defaults?)(_|$)
  reads_a_setting: >-
    ^(?!(\w+_)?(set|save|write|update|add|put|store|toggle|patch)(_|$))((get|pop|getboolean|getbool|config|setting)$|(\w+_)?(env|bool|boolean|flag)(_|$)
    |(get|read|load)_(\w+_)?(config|setting|option|preference|value)(_|$))
  enables: (^|_)enabled$
  switches_a_gate: (^|_)(enabled?|approv\w*|confirm\w*|yolo|hitl|human_in_(the_)?loop|interactive|skip_permissions|permissions?_mode)(_|$)
  waives_approval: (^|_)(skip|auto|yolo|bypass|disable|no)(_|$)
  has_a_terminal: ^(isatty|is_tty)$
  true_text: ^(y|yes|t|true|on)$
  own_arguments: ^(sys|process)_argv(_slice)?$
  names_an_answer: (^|_)(approved|confirmed)$
  approval_setting: (^|_)(approv\w*|confirm\w*|yolo|permissions?_mode|skip_permissions)(_|$)
  rating: requires?_approval|needs_approval|danger|destructive|risk
  finds_danger: ^(is|looks|seems|has|contains|matches)_(\w+_)?(dangerous|destructive|risky)(_|$)
  finds_no_danger: (^|_)(safe|allowed|allow_?list\w*|white_?list\w*|trusted|harmless|read_?only)(_|$)
  capability: (^|_)(supports?|supported|capabilit\w+|isatty|is_tty|elicit|elicitation|input_unavailable)(_|$)|^connected$
  own_choice_to_ask: (^|_)(destructive_elicit|elicit\w*_destructive)  # a setting, whatever the client can do
  client_capability: (^|_)(elicit(ation)?|isatty|is_tty)(_|$)|^connected$
  listeners: ^((active|connected|open|ws|sse|ui)_)?(clients|sockets|websockets|connections|listeners|subscribers)$|^listener_count$|^(is_)?connected$

# What names and words mean. A name is read as lower-case words joined by "_", whichever way it is spelled.

# Lists of words, or of exact names.
sets:
  read_verbs: >-
    get list read search find fetch query describe show view lookup look check count retrieve inspect browse scan
    validate verify test preview explain analyze analyse calculate compute estimate compare diff status stat stats info
    exists head peek ping parse extract summarize summarise translate format convert filter match grep glob ls cat tail
    log logs history blame resolve detect classify scrape crawl load recall think ask wait sleep watch poll suggest
    recommend select is has can should top health whoami lint audit review screenshot discover explore iter iterate paginate measure evaluate
    ps df du which tree snapshot geocode transcribe decode encode autocomplete research details help version aggregate expand
  write_verbs: >-
    create delete remove update upsert insert put patch post send publish upload write save modify edit replace rename
    move copy archive unarchive trash untrash drop truncate destroy purge wipe erase prune revoke grant assign unassign
    invite merge push commit deploy undeploy redeploy rollback rollout revert restart reboot shutdown terminate kill stop
    start pause unpause resume cancel enable disable activate deactivate suspend unsuspend approve reject submit transfer
    refund charge pay buy sell purchase withdraw deposit swap mint burn stake trade book schedule reschedule reply
    comment forward share attach detach install uninstall upgrade provision scale trigger reset restore checkout add set
    unset clear append apply close reopen complete mark toggle ban unban kick block unblock mute unmute deny lock unlock follow
    unfollow subscribe unsubscribe like retweet tweet react pin unpin star fork clone sync import migrate register
    unregister link unlink rm rmdir mkdir mv cp chmod chown touch click type fill press drag hover notify email alter
    manage launch spawn duplicate rotate promote drain cordon evict flush place dispatch rerun retry enroll join leave
    stash rebase pull stage finalize void acknowledge dismiss transition store overwrite tag label change make
    build clean cleanup configure mutate broadcast sign undo accept decline snooze favorite unfavorite vote upvote downvote
    bookmark unbookmark repost unlike reorder resize rebuild regenerate reindex renew reassign resend reprocess
    unpublish unshare unstake bridge borrow repay claim redeem lend bid escalate demote abort
    initiate increment decrement incr decr prepend ingest expire invalidate mount unmount unzip seed backfill rsvp respond dial redo repair enqueue ship empty
  # Verbs that are often nouns: the "commit" of `commit_list` says nothing.
  verbs_or_nouns: >-
    post commit comment schedule log logs status info history query search view test link tag label email type block
    book charge transfer refund trade swap stake build store import archive share star pin fork stage stash pull push
    deploy trigger patch snapshot filter match format diff scan audit top health place lock sign capture
    tweet like follow reply transition void version help tree stats details count head check merge rollout preview
    purchase deposit invite grant react estimate research ps poll bookmark vote bridge claim bid seed favorite
  reading_prose: return provide obtain display give report lookup information
  before_a_verb: to will can that which and or you it for tool action function permanently user then also
  filler: is has can should which top help helps version
  read_endings: list get status info history details search log logs stats count view diff preview check
  erasing_verbs: delete remove drop truncate destroy purge wipe erase terminate revoke rm rmdir unlink trash refund
  changing_verbs: update upsert modify rename archive transfer publish grant invite deploy
  # Verbs that lists, sets and streams have too.
  collection_verbs: >-
    add set update remove delete clear insert push append write send close copy replace merge apply start stop cancel
    reset put move join flush pause resume create save commit drop truncate rename fill toggle enable disable
  # Verbs that mostly act on objects in memory.
  vague_verbs: >-
    add set unset clear append apply close complete mark toggle lock unlock subscribe unsubscribe register unregister
    link sync import clone copy start stop join leave flush dispatch retry attach detach build make configure capture
    type fill press click hover drag launch spawn store tag label change place sign finalize reset cleanup void block
    accept notify follow like touch stage pause resume email replace truncate merge
  # Helpers with these verbs only read, whatever requests they send for it.
  request_words: request fetch call api axios ky got urlopen req http
  reading_helpers: >-
    get list read search find describe lookup check count retrieve inspect validate verify preview is has load detect
    scrape crawl analyze extract
  data_methods: >-
    get has keys values items entries append extend push pop shift unshift sort reverse slice splice concat join split
    strip lstrip rstrip trim lower upper toLowerCase toUpperCase startswith endswith startsWith endsWith includes indexOf
    index replace replaceAll format encode decode toString toFixed toISOString isoformat strftime json text dict
    model_dump model_dump_json to_dict as_dict to_json toJSON setdefault splitlines substring padStart padEnd match
    raise_for_status then catch finally close aclose map filter forEach some every reduce copy title capitalize
    trimStart trimEnd toLocaleString blob arrayBuffer optional describe length repeat dispose
  # Methods that say nothing, whatever they are called on.
  inert_methods: fetchone fetchall fetchmany setAttribute set_attribute setStatus recordException toString json
  tidying_calls: strip lstrip rstrip trim Path str String resolve abspath normpath normalize expanduser int float Number split encode
  asking_methods: request ask prompt require confirm wait check
  # A trigger that has one of these in it is looked for only in files that have that.
  trigger_roots: tool agent approv interrupt mcp copilot action schema function local
  gate_bytes: pprov onfirm nterrupt licit ermission before_tool llowed_tools llowedTools
  list_methods: slice copy sort reverse toSorted values filter
  iterating_methods: map flatMap forEach filter find findIndex some every reduce sort
  renaming_methods: replace replaceAll removeprefix removesuffix slice substring rstrip lstrip normalize encode
  finishing_methods: execute exec promise send run
  # The method that runs a tool. Wrappers come before what they wrap.
  run_methods: >-
    handleRequest safe_execute __call__ invoke ainvoke call run run_async runAsync arun execute execute_async aexecute exec handler
    handle run_tool runTool _run _arun _execute _call _invoke _run_impl process forward apply perform callback cb func fn
    function action customHandler implementation impl logic
  acting_methods: execute run invoke ainvoke arun handler call
  name_keys: name Name toolName tool_name id method
  name_fields: name toolName tool_name tool function_name functionName
  schema_keys: >-
    similes parameters inputSchema input_schema schema args_schema argsSchema params args inputs input paramsSchema parameterSchema
  telling_schema_keys: argsSchema inputSchema input_schema args_schema parameters paramsSchema
  describing_methods: get_tool_description get_definition get_schema to_schema definition getDefinition get_description
  not_tool_keys: usage builder uriTemplate mimeType operationId responses subcommands subCommands
  model_libraries: openai anthropic langchain pydantic_ai litellm genai llama_index ollama @ai-sdk mcp
  module_handlers: handler execute
  module_parts: schema parameters input_schema description tool definition
  waiting_libraries: asyncio threading queue anyio events rich click typer sys.stdin process.stdin
  schema_suffixes: Schema InputSchema Parameters ParamsSchema
  describing_keys: description summary title
  tool_nodes: tool action exec *
  agent_programs: claude codex gemini cursor-agent copilot kiro-cli qchat aider
  transparent_types: Optional Union Annotated Promise Awaitable Final ClassVar Readonly Partial Required NonNullable
  list_types: list List Array ReadonlyArray Sequence Iterable Iterator
  plain_types: str int float bool bytes string number boolean set Set tuple Tuple
  vague_types: Any any unknown object None Callable Function void dict Dict Mapping Record Map Literal Type type

# Regular expressions. White space is layout.
patterns:
  # Tools
  tool_word: (^|_)tool(s|kit|set|box)?(_|$)
  not_a_tool: (^|_)(step|workflow|commands?|prompts?|resources?|routes?|task|job|scorer|mutation|endpoint)(_|$)
  tool_class: (^|_)tool(_(base|handler|impl|definition|v))?$
  toolbox: _(tools|toolkit|tool_kit|toolset|tool_set|toolbox)$
  lists_its_tools: '\btools\s*=\s*[\w\[]|[gG]et_?[tT]ools\(|\.register|Tool\.?\w*\('
  life_cycle: ^(constructor|init|initialize|setup|close|aclose|cleanup|dispose|shutdown|connect|disconnect|reset)$|(^|_)tools?(_|$)|^(set|on)_
  gives_tool_schema: (^|_)(openai|anthropic|function)_(schema|spec|declaration)$
  not_tool_class: (^|_)(agent|team|workflow|registry|manager|executor|runner|error|exception|result|input|output|schema|args|params|config|call|message|event)$
  base_class: (^|_)(base|abstract|mixin)(_|$)|^tool(_handler)?$
  declares_tool: >-
    ^(?!(get|find|call|a?run|a?execute|invoke|handle|process|is|has|remove|unregister|format|print|render|log|track|trace|before|after|on|use|with|resolve|test|safe|wrap)_)
    (\w+_)?tool(_(plain|def|definition|function|fn|handler))?$
    |^(add|register|define|declare)_(\w+_)?tool_(with|for|if|to|from|on)_\w+$
    |^(kernel|ai|llm)_function$|^register_for_(llm|execution)$
  declares_action: (^|_)(action|activity|skill|capability|function|ability|operation)$
  does_the_work: ^(a?run|a?execute|a?call|a?invoke|handle|process|perform|apply|do)_
  registers: ^(register|add|define|append)$
  registers_tool: ^((register|add)_)?tool$
  about_models: (^|_)(ai|llms?|agents?|mcp)(_|$)
  http_method: ^(http_)?method$
  declaring_call: (^|_)tool(_|$)|^(register|super|init|decorate)$
  takes_tools: (agent|assistant|toolkit|toolset|runner)$|^(crew|team)$|session$|bot$|chat$|config$|^generate|^act$|server$|registry$
  plain_decorator: (^|_)(get|post|put|patch|delete|route|option|argument|fixture|property|staticmethod|classmethod|abstractmethod|overload|override|dataclass|setter|wraps|contextmanager|asynccontextmanager|cache|lru_cache|validator|deprecated)$
  describing_key: ^(description|input_schema|schema|parameters|tool|definition|spec|metadata|meta)$
  metadata: ^(annotations?|metadata|meta|definition|tool|tool_definition|spec|schema|config|hints|function|declaration|get_definition|get_tool_description|(to_)?openai_(schema|spec))$
  vague_name: ^(default|exports|tool|tools|t|result|config|def|definition|options|constructor|init|main|base_tool)$
  computes: (^|_)(generate|generation|generator|embed|embedding|speech|detection|ocr|transcription|eval|evaluation|scraping|scraper|moderation)(_|$)
  writing_name: (^|_)git_init$|(^|_)select_option(_|$)|capture_(payment|order|charge)|resolve_(all_)?(comment|thread|conversation|issue|incident|alert|ticket|review)|^confirm$|^index_(documents?|data|files?)
  own_records: (^|_)(notes?|findings?|tasks?|goals?|progress|state|plan)(_|$)
  to_do_name: (^|_)(todos?|to_dos?|checklist)(_|$)
  scratch_name: >-
    (^|_)(todos?|to_dos?|scratchpad|checklist|think|thinking|thought|remember|memory|memories|task_manager|(exit|enter)_plan_mode
    |(update|create|write|submit)_plan|final_answer|attempt_completion|ask_user|handoff|insights?|session_state)(_|$)
  runs_commands: >-
    (^|_)(run|exec|execute|eval|evaluate)_(\w+_)?(commands?|cmd|shell|bash|code|script|python|javascript|js|cell|sudo)(_|$)
    |^(bash|shell|terminal|exec|sh|python|python_repl|code_interpreter|exec_run|powershell|(bash|shell)_command|(python|code)_executor)(_tool)?$
  runs_something: ^(a?run|a?exec|a?execute|a?invoke|a?call|eval|evaluate|perform|request|dispatch|do)(_|$)|_(request|execute|exec)$
  executor: (^|_)(sandbox|shell|bash|terminal|container|ssh|repl|interpreter|kernel|subprocess|pty|backend|executor|environment|browser|page)(_|$)
  risk_flag: >-
    read_only|readonly|destructive|dangerous|risky|mutat|multi_step|side_effect|^(is_)?safe$|sensitive|irreversible
    |approv|confirm|permission
  harmless_flag: read_only|readonly|safe|auto_approve
  read_only_flag: ^(is_)?(read_only|readonly)(_hint)?$
  read_only_text: read_only|readonly|select_(query|queries|statements?)|only_select|(^|_)read_query
  approval_flag: >-
    ^((needs?|requires?|should)_(user_|human_|tool_)?(approval|confirm|confirmation|permission|consent)(_execute)?
    |(approval|confirmation)_required|approval)$
  context_name: >-
    ^(ctx|context|tool_context|run_context|run_manager|runtime|agent|extra|client|\w+_client|api|sdk|provider|wallet_provider
    |server|service|services|deps|db|cfg|self|cls|callbacks|signal|abort_signal|registry|session|call_next|next_handler)$
  context_type: (^|_)(event|context|runtime|client|provider|manager|registry|injected\w*|depends)(_|$)
  host_setting: ^non_interactive(_mode)?$

  # Dispatchers
  dispatcher: >-
    ^(a|do_|safe_|try_)?(execute|exec|run|call|invoke|handle|dispatch|process|perform|on|route)_(\w+_)?(tool|tools|function_calls?)(_(calls?|use|uses|request|requests|async|sync|by_name))*$
    |^(run|perform|execute|dispatch)_action$|^(call|execute)_function$|^tool_(dispatch|dispatcher|router)$
  registry: (tool|tools|function|action)_(registry|manager|executor|runner|dispatcher|router|collection|box|runtime|engine)$|^toolbox$
  sets_up: ^(load|get|create|build|make|register|init|setup|list|select|resolve|wrap|configure)(_|$)
  tool_table: ^(\w+_)?tools?(_(map|mapping|dict|registry|handlers|functions|funcs|table|by_name|impls?))?$|^available_functions$
  dispatch_clue: ^(tool_calls?|tool_uses?|function_calls?|tool_name|function_name)$
  dispatch_syntax: >-
    \]\(|\.(a?execute|a?run|a?invoke|handler|handle|fn|func|entrypoint|call)(_?a?sync|_?tool)?\(|(execute|run|call|invoke|handle|dispatch)\w*(tool|function|action)(_?call)?s?\(
    |\b(func|fn|function|handler|impl|tool|method)\(|_(to_call|func|fn|function|handler)\(|name\W{0,2}\s*(===?\s*["'\w.]+\s*[:)]|\)\s*\{|:\s+(case|\#))
  described_field: \.describe\(
  handler_key: \b(handler|execute)\s*[:(]
  agent_call: (agent|assistant|toolkit|toolset|runner|crew|team|text|node|super\(\)\.__init__|runtime|\.act|\.generate)(<.*>)?\(
  class_clue: '[tT]ool|def\s(_a?run|a?run|a?execute|forward|__call__)\(|\b(_call|execute|run|invoke|handle|call)\s*[(<=]|spec_functions|argsSchema|[mM]iddleware'
  tool_call: (^|_)(tool_calls?|tool_uses?|function_calls?|calls?|tc|block|content|output|params|request|req|invocation|action)(_(function|params))?$
  tool_calls: tool_calls?|tool_uses?|function_calls?
  tool_name: ^(tool|function|fn|func|action)_name$
  arguments: (^|_)(arguments|args|input|inputs|kwargs|parameters)(_|$)
  runs_tool: >-
    ^(a|async_|safe_|on_)?(run|execute|exec|invoke|call|handle|handler|executor|process|dispatch|perform|apply|forward|func|fn|function|callback|cb|action|impl|implementation|coroutine|entrypoint)
    (_(async|sync|tool|request|call|json|impl|with_\w+))*$
  remote_tools: mcp|modelcontextprotocol|(session|client)_call_tool
  beside_the_way: (^|_)(format|render|display|print|log|emit|track|record|save|store|serialize|to|count|truncate|compact|compress|summari[sz]e|update|add|append|message|messages|event|metrics?)(_|$)
  display: (^|_)(hints?|format|formatters?|render|renderers?|icons?|labels?|display|parsers?|schemas?|validators?|summar\w+)(_|$)

  # Approvals
  question: >-
    ^(a?sync_|on_|show_)?((request|ask|prompt|wait|await|require|seek|obtain|ensure|present)(_for)?(_(user|human|tool|operator|manual|command|action))*(_for)?_(approval|confirmation|consent)
    |(request|ask|prompt|wait|await)(_for)?(_(user|human|tool))*(_for)?_permission
    |get_(user_|human_|tool_)?(approval|confirmation|consent)
    |(ask|prompt)_(the_)?(user|human|operator)(_(question|to_confirm|to_approve|for_\w+|confirm))?|ask_(confirm|yes_no)|prompt_(confirm|yes_no)
    |confirm(_(with_user|action|tool|tool_call|tool_use|execution|command|intent|operation|dialog|prompt|fn|func|callback|handler|destructive\w*))?
    |\w+_(tool|and)_confirm|exit_plan_mode|request_plan_approval|(user|human)_(confirms?|approves?|approval|confirmation)|(tool_)?(approval|confirmation|permission)_(callback|handler|fn|func|request|prompt|dialog)|approver|can_use_tool)(_a?sync)?$
    |(^|_)(approval|approvals|approver|permission|confirmation|consent)(_(service|manager|gate|handler|broker|ui))?_(request|ask|prompt|confirm)$
  about_approval: approv|confirm|permission|consent|^ask_|^prompt_|elicit
  may_ask: approv|confirm|permission|consent|elicit|(^|_)(ask|prompt|input|gate|guard|policy|question)(_|$)
  gate_decorator: ^((requires?|needs?|with|human|user)_)+(approval|confirmation|consent)$|^(approval|confirmation)(_required)?$|^human_in_the_loop$
  waiting: ^(wait|wait_for|wait_for_\w+|once|recv|receive|create_future|future)$
  pending: ^(pending|awaiting|needs?|requires?)_(user_)?(approval|confirmation)$|^(approval|confirmation)_(required|needed|pending)$
  wants_a_word: yes_(or_)?no|(^|_)y_n(_|$)
  approval_list: (approval|confirmation|confirm)(_required)?_tools$
  refusal: (^|_)(n|no|false|deny|denied|reject|rejected|decline|declined|cancel|cancell?ed|abort|aborted|refused?|skip|dismissed)(_|$)
  consent: (^|_)(allow|allowed|approve|approved|accept|accepted|confirm|confirmed|granted|yes|ok|proceed)(_|$)
  consent_value: ^(allow|approve|approved|accept|yes|allow_once|allow_always)$
  consent_result: _allow$
  verdict_field: ^(behavior|approve|approved|allow|allowed|confirmed|decision|permission_decision|action|hook_specific_output|outcome)$
  explanation: (^|_)(reason|feedback|message|comment|note|error|args|arguments|input|id)$
  asks_value: ^(always|always_require|user_approval|ask|interrupt|required|true|denied)$
  proceeds: ^(call_next|next|handler|execute|next_handler)$
  # Conditions under which a gate does not ask
  policy: >-
    approv|confirm|permission|consent|polic|(^|_)(auto|yolo|trust\w*|mode|safe\w*|risk\w*|destructive|dangerous|skip|bypass|ask|allow\w*
    |grants?|granted|read_only|readonly|whitelist\w*|listed|mutat\w*|sensitive|multi_step|side_effects?|interactive|always|session_flags|plan)(_|$)
  deny_list: (^|_)(dangerous|destructive|risky|blocked|blacklist\w*|denylist\w*)(_|$)
  stored_yes: ^(approved|granted|confirmed)$
  runs_any_tool: ^a?(call|execute|invoke|run)_(mcp_)?tool$
  settings: (^|_)(config|configuration|cfg|settings|options|opts|defaults?)(_|$)
  approval_setting: (^|_)(approv\w*|confirm\w*|yolo|permissions?_mode|skip_permissions)(_|$)
  rating: requires?_approval|needs_approval|dangerous|destructive|risk
  capability: (^|_)(supports?|supported|capabilit\w+|isatty|is_tty|elicit|elicitation|input_unavailable)(_|$)

  # Effects
  logging: >-
    ^(log|logger|debug|info|warn|warning|error|exception|critical|trace|print|echo|secho|pprint)$
    |^(log|print|render|display)_(debug|info|warning|error|exception|message|diff|panel|preview|tool\w*|event|call|request|response)$|^debug_log$
  log_level: ^(log_)?(debug|warning|error|exception)$|^log_info$
  housekeeping: >-
    (^|_)(auth|authenticate|authorize|oauth|login|token|tokens|credentials?|cache|cached|telemetry|metrics?|analytics|track|audit|logging|log
    |connect|disconnect|init|initialize|setup|ensure|backup|checkpoint|history|progress|hooks?|bootstrap|temp|tmp)(_|$)
    |^(get|create|make|build|new|load)_(\w+_)?(client|session|connection|service|config|browser|settings)$
  harmless_call: >-
    (^|_)(logger|logging|console|log|span|tracer|telemetry|metrics|analytics|posthog|sentry|spinner|progress|stdout|stderr|cache
    |headers|search_params|url_search_params|emitter|event_bus|run_manager|abort_controller|lock|semaphore|mutex)_[a-z]+(_[a-z]+){0,2}$
    |(completions|responses|embeddings|moderations|transcriptions|translations)_(a?create|parse|stream)$|anthropic\w*_messages_(create|stream)$
    |(^|_)(llm|model|chain|pipe|llm_chain|embedder|retriever)_(a?invoke|a?predict|a?generate\w*|a?run|a?call|a?stream)$
    |(^|_)(ctx|context)_(info|debug|warning|error|log|report_progress|sample|set_state)$|send_(notification|logging_message|progress\w*|log_message)$
    |(^|_)recorder_\w+$|(^|_)on_(update|change|progress|activate|event|start|end|complete|error|data|output|status)\w*$|send_\w+_(updated|changed)$|(^|_)(state|session_state|deps)_(update|set|add|pop|clear|remove|delete|insert)$
  local_work: >-
    ^(create|build|make|new)_(\w+_)?(client|engine|session|connection|pool|hash|hmac|cipher\w*|interface|read_stream|element|logger|parser|context|instance
    |error|response|result|schema|headers|url|temp\w*|model|agent|chain|prompt|transport|server|require|task_group|console|panel|table_row)$
    |^(add|remove)_(event_)?(listener|handler|argument|header|row|column|done_callback|cookies?)$|^(set|clear)_(timeout|interval|headers?|attribute|level|credentials|immediate)$
    |^(start|stop|end)_(active_)?(span|timer)$|^move_to_end$
  client: >-
    (^|_)(client|api|sdk|service|db|database|repo|repository|collection|table|bucket|conn|connection|cursor|store|storage|backend|sandbox|wrapper
    |resource|provider|gateway|mailer|page|browser|channel|fs|filesystem|redis|prisma|supabase|git|index|manager|queue|producer|bot)(_|$)
  remote_client: (^|_)(client|api|sdk)(_|$)
  client_method: _|^(delete|send|create|post|put|patch|publish|upload|execute|save|run|query|write)$
  # Calls that keep or inspect a function without running it now
  only_holds: >-
    (^|_)(on|once|off|add_event_listener|add_listener|subscribe|use|route|get|post|put|patch|delete|register|set_request_handler|add_done_callback|signal
    |callable|hasattr|setattr|type|id|repr|iscoroutinefunction|update_wrapper|get_type_hints|append|push|set)$|^inspect_
  unimplemented: implement|abstract|overrid|subclass
  scratch_place: (^|_)(tmp|temp|tmpdir|tempfile|mkdtemp\w*|gettempdir|temporary|cache|caches|logs?|todos?|memory|history|scratch\w*|token|lock|pid|devnull)(_|$)
  shell_path: (^|_)(shell|comspec|bash)(_|$)
  reading_endpoint: >-
    (^|_)(search|query|queries|read|list|get|find|lookup|fetch|filter|count|info|token|oauth|login|auth|validate|verify|preview|completions
    |embeddings|rerank|scrape|crawl|extract|analyze|translate|describe|check|retrieve|answer|estimate|quote)(_|$)
  runs_sql: ^(a?execute(_?many|_?script|_(query|sql|statement|raw|raw_unsafe))?|exec|exec_driver_sql|query|query_raw(_unsafe)?|run(_(query|sql|no_throw))?|prepare|raw|sql|unsafe|command|fetch(row|val)?|all|batch)$
  database: (^|_)(sql\w*|cursor|conn|connection|connect|db|database|pool|engine|pg|psycopg|asyncpg|mysql|postgres|duckdb|knex|prisma|bigquery|snowflake|clickhouse|neo|transaction)(_|$)
  sql_write: (insert\s+(or\s+\w+\s+)?into|update\s+\S+\s+set|delete\s+from|(drop|alter|create)\s+(or\s+replace\s+|unique\s+|\0\s+)?(table|database|schema|index|view|user|role|procedure|function|trigger|sequence|extension|type|policy|materialized)\s+(?!if\s+not\s+exists)|(optimize|repair|rename)\s+table|revoke\s|truncate\s|merge\s+into|replace\s+into|grant\s+\w+\s+on)
  sql_read: (select|with|show|describe|explain|pragma|begin|set|use|rollback|commit|create)\b

  # Switches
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

# A file is parsed only for one of these reasons, or for a word in a framework's `triggers`.
triggers:
  - holds: tools
    word: tool
    line: >-
      ^\s*@\S*tool|tool(_plain|node|set|_?def\w*)?\)?(<.*>)?\(|class\s.*tool(s|kit|spec|handler|base|impl|_?v?\d)?\b|tool\sas\s|tool\s*:\s*\w+\s*[,}].*require
      |\btools["']?\s*[=:]\s*[\[{][^\]}]|\btools["']?\s*[=:]\s*[\[{]$|tool_spec|(add|register|define)\w*tool\w*\(|:\s*\w*tool\w*(<.*>|\[\])?\s*=\s*[\[{]|tools?\s*=\s*[\[{]$|tool\w*\.(register|add)
      |tools/call|calltool(request)|tool\.from|\.bind_tools|(before|wrap)_?tool_?call|on_call_tool|^\s*\w*tool,?$|tool\w*\s*=\s*\w+\.\w*tool$
  - {holds: tools, word: tool, line: '\btools\s*([=,}]|:\s*[\w.]+\s*[,}(]|$)', near: agent_call}
  - {holds: tools, word: run(, line: 'def\s_a?run\(', language: python}
  - {holds: tools, word: _call(, line: '^\s*(async\s+)?_call\(', language: typescript}
  - {holds: tools, word: similes, language: typescript}
  - {holds: tools, word: "schema: z", near: handler_key, language: typescript}
  - {holds: tools, word: sschema, line: 'argsschema\s*=', language: typescript}
  - {holds: tools, word: inputschema, line: 'inputschema\s*[:=,]'}
  - {holds: tools, word: action, line: '@\w*action\(|action\)\(\{'}
  - {holds: tools, word: ity(, line: '^\s*@[\w.]*(activity|ability)\('}
  - {holds: tools, word: skill(, line: '^\s*@'}
  - {holds: tools, word: function, line: '@\S*(kernel|ai)_function'}
  - {holds: tools, word: parameters, line: '^\s*parameters\s*:\s*(z\d*\.|\{|type\.|\w+[,(])|["'']parameters["'']:\s*\{($|["'']type)'}
  - {holds: tools, word: handler, line: '^(export\s)?(const|(async\s)?function)\shandler\b|^exports\.handler\s|customhandler:', language: typescript}
  - {holds: tools, word: httpmethod, line: 'httpmethod:\s.(p|d)', language: typescript}
  - {holds: tools, word: schema = z, line: '^export.*schema\s=\sz\w*\.(z\.)?object', near: described_field, language: typescript}
  - {holds: tools, word: functiondeclaration(}
  - {holds: tools, word: _schema(, line: 'def\s\w*(openai|anthropic|function)_schema\(', language: python}
  - {holds: tools, word: input_schema, line: '["'']input_schema["'']:\s*\{($|["'']type)'}
  - holds: dispatchers
    word: tool
    line: >-
      (def|function|async|const|private|public|static|^)\s*_?(a|do_|safe_|try_)?(execute|exec|run|call|invoke|handle|dispatch|process|perform|on|route)\w*tools?(_?(calls?|uses?|requests?|a?sync|by_?name))*\s*[(=:<]
      |class\s\w*tools?_?(registry|manager|executor|runner|dispatch|router|collection|box|runtime|engine)|tool_?(dispatch|router)\w*\s*[(=]
  - {holds: dispatchers, word: tool, line: 'tool_?(calls?|uses?|name)\b|tool\w*(\[\w+\]|\.get\(\w+[,)])', near: dispatch_syntax}
  - {holds: dispatchers, word: function, line: 'function_?(calls?|name)\b|available_?functions|(call|execute)_?function\b', near: dispatch_syntax}
  - {holds: dispatchers, word: action, line: '(run|perform|execute|dispatch)_?action\b|class\s\w*action(registry|manager|executor|runner|dispatcher)'}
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

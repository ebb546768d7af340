# What the names of helpers, clients and places say about a call.

sets:
  request_words: request fetch call api axios ky got urlopen req http
  statement_modes: raw pluck expand safeIntegers  # these return the prepared statement
  # Helpers with these verbs only read, whatever requests they send for it.
  reading_helpers: >-
    get list read search find describe lookup check count retrieve inspect validate verify preview is has load detect
    scrape crawl analyze extract
  data_methods: >-
    get has keys values items entries append extend push pop shift unshift sort reverse slice splice concat join split
    strip lstrip rstrip trim lower upper toLowerCase toUpperCase startswith endswith startsWith endsWith includes indexOf
    index replace replaceAll format encode decode toString toFixed toISOString isoformat strftime json text dict
    model_dump model_dump_json to_dict as_dict to_json toJSON setdefault splitlines substring padStart padEnd match
    raise_for_status then catch finally close aclose map filter forEach some every reduce copy model_copy title capitalize
    trimStart trimEnd toLocaleString blob arrayBuffer optional describe length repeat dispose
    isupper islower isdigit isalpha isalnum charAt charCodeAt localeCompare contains
    glob rglob iterdir relative_to as_posix
  awaited_methods: json text blob arrayBuffer then catch finally close aclose dispose map get decode encode
  # Methods that say nothing, whatever they are called on.
  inert_methods: fetchone fetchall fetchmany setAttribute set_attribute setStatus recordException toString json model_json_schema
  # Members of a framework's context, or of a frame on the stack, that hold the app's own objects.
  app_objects: lifespan_context f_locals f_globals
  marks_the_worker: impl inner internal do sync async handle handler
  clocks: time monotonic perf_counter now
  wording_calls: str repr len round format dumps stringify String time monotonic perf_counter now
  giving_app_objects: getStore  # of AsyncLocalStorage
  module_tables: sys.modules
  names_operation_last: execute_kw
  evaluating_methods: evaluate evaluate_handle evaluateHandle
  writing_methods: write write_text writeFile writeFileSync
  typing_methods: write sendline
  own_interpreters: sys.executable process.execPath
  # Words of a command line that may stand before the script, and change nothing about its being run
  script_runners: uv run -u -I -B
  routine_verbs: terminate insert update upsert delete remove create drop purge transfer refund cancel  # of stored ones that write
  rewriting_flags: --fix --write --in-place --unsafe-fixes  # with these, any program changes the files that it is given
  one_way_verbs: send delete remove cancel  # a tool that opens with one does its job even with a GET
  ordering_endpoints: create update delete remove write save send upload publish  # as the last part of a path
  rewriting_subcommands: fmt
  awaitable_writers: acreate aupdate adelete asave aadd aremove abulk aupsert ainsert asend aupload  # with an `a` before the verb
  opening_events: open connect ready
  saving_methods: save
  # The fields of a message that name the operation that it asks for.
  operation_keys: method action command cmd operation op type actionType action_type
  sending_methods: request post patch
  acting_endpoints: deploy start stop restart enable disable delete remove cancel reboot  # even for a GET
  ordering_keys: action command cmd op do  # of a query string
  message_keys: json data body content
  transport_methods: write send sendall emit
  # The options under which a library is given a function to run now
  job_keys: fn func task job operation executor try
  forms_of_a_call: sync_detailed asyncio asyncio_detailed  # of a generated client, whose modules name the operations
  computing_modules: math cmath statistics operator hashlib base64 string  # no function of theirs has an effect
  saving_options: path filePath file_path filename
  download_targets: file dest destination to out
  making_modules: importlib.util.module_from_spec
  giving_text: split splitlines strip lower upper trim toLowerCase toUpperCase  # or a list of texts
  making_clients: boto3.client boto3.resource
  finishing_methods: execute exec promise send run

patterns:
  logging: >-
    ^(log|logger|debug|info|warn|warning|error|exception|critical|trace|print|echo|secho|pprint)$
    |^(log|print|render|display)_(debug|info|warning|error|exception|message|diff|panel|preview|tool\w*|event|call|request|response)$|^debug_log$
  writes_to_the_log: ^(log|debug|info|warn|warning|error|exception|trace|span|start_(as_current_|active_)?span)$
  log_level: ^(log_)?(debug|warning|error|exception)$|^log_info$
  housekeeping: >-
    (^|_)(auth|authenticate|authorize|oauth|login|token|tokens|credentials?|cache|cached|telemetry|metrics?|analytics|track|audit|logging|log
    |connect|disconnect|init|initialize|setup|ensure|backup|checkpoint|history|progress|hooks?|bootstrap|temp|tmp)(_|$)
    |^(get|create|make|build|new|load)_(\w+_)?(client|session|connection|service|config|browser|settings)$
  # A helper that is given a function which is not to run now
  keeps_for_later: approv|confirm|consent|(^|_)(pending|review|hold|stage|propose|undo|rollback|cleanup|dispose|once|subscribe|listen|listener|register)(_|$)|^on(_(?!\w*thread)|$)
  sql_table: (insert(\sor\s\w+)?\s+into|replace\s+into|delete\s+from|update)\s+["`]?(?P<name>\w+)
  own_table: (^|_)(cache|cached|idempotency|telemetry)(_|$)|^(meta|schema_(version|migrations)|(audit|usage|access|query)_logs?)$
  only_checks_sql: ^(validate|format|estimate|parse|lint)(_|$)
  writes_a_record: (^|_)(update|upsert)_(\w+_)?(log|usage|audit|cache|metrics?)(_[a-z]+)?$
  keeps_books: ^(\w+_)?(telemetry|trajectory|audit_log(ger)?|logger|tracer|usage_tracker|rate_limiter|cache)(_(manager|store|service|repository|recorder))?$
  harmless_object: >-
    (^|_)(logger|logging|console|log|span|tracer|telemetry|metrics|analytics|posthog|sentry|spinner|progress|stdout|stderr|cache
    |headers|search_params|url_search_params|emitter|event_bus|run_manager|abort_controller|lock|semaphore|mutex|a_ui(_toolkit)?)
    (_(client|manager|service|store|instance|bar|sdk|js|node|default|collector|tracker|reporter|provider|handler|writer|callback|stream|file|ref))?$
  harmless_function: ^((get|report|send|emit|update|record|track|write|acquire|release)_)?(logger|logging|log|telemetry|progress|cache|lock)_[a-z]+(_[a-z]+)?$
  out_of_a_container: ^(weakref|contextvars|threading|collections)_
  cached_object: (^|_)cache_(get|find|first)$
  harmless_call: >-
    (completions?|completion_client|responses|speech|embeddings|moderations|transcriptions|audio_translations)_(a?create|parse|stream)$|anthropic\w*_messages_(create|stream)$|^ai_sdk_\w+_create_(open_ai|anthropic|google|azure|amazon|vertex|groq|mistral|xai)\w*$
    |(^|_)(llm|model|chain|pipe|llm_chain|embedder|retriever)_(a?invoke|a?predict|a?generate\w*|a?run|a?call|a?stream)$
    |(^|_)(ctx|context)_(info|debug|warning|error|log|report_progress|sample|set_state|request)$|extra_send_request$|server_(notification|create_message|list_roots|register_resource)$|(^|_)(server|session|ctx|context|extra|transport)_send_notification$|^send_notification$|send_(logging_message|progress\w*|log_message)$
    |(^|_)(body|stream|socket|net_create_connection|net_connect|tls_connect|req|res|response|reader|stdin|controller)_(destroy|cancel|abort)$
    |(^|(?<!_or)_)(set_default_(\w+_)?(timeout|client)|set_default_openai_\w+|set_tracing_\w+|set_protected_header|create_ui_resource|send_ping|write_head)$
    |(^|_)(token|confirmation)(_service)?_(create|add|store|save)_(request|pending)$
    |^litellm_a?(completion|embedding)$|(^|_)(append|write|record|publish)_(audit|usage)_(event|entry|log|record)$|^torch_\w*empty_cache$|(^|_)recorder_\w+$|(^|_)on_(update|change|progress|activate|event|start|end|complete|error|data|output|status)\w*$|send_\w+_(updated|changed)$|(^|_)(state|session_state|deps|context_variables)_(update|set|add|pop|clear|remove|delete|insert)$
    |(^|_)session_state_(\w+_)?(append|extend|pop|remove)$|(^|_)post_(tool_(use|call)\w*|processor)$
    |(^|_)(push|add|append|set)_tool_(\w+_)?(result|message|output|response)$|(^|_)(diff_view|preview)(_provider)?_(open|update|reset|show)$
  local_work: >-
    ^(create|build|make|new)_(\w+_)?(client|engine|session|connection|pool|hash|hmac|cipher\w*|interface|read(able)?_stream|element|logger|parser|context|instance
    |error|response|result|schema|headers|url|temp\w*|model|agent|chain|prompt|transport|server|require|task_group|console|panel|table_row|styles|theme|div|el|span|async_thunk|slice|selector|tree_walker|text_node|document_fragment|range)$
    |^(add|remove)_(all_)?(event_)?(listeners?|handler|argument|header|row|column|done_callback|cookies?)$|^(set|clear)_(timeout|interval|headers?|attribute|level|credentials|immediate)$
    |^(remove|drop|delete)_(none|null|nulls|empty|duplicates?|prefix|suffix|whitespace|accents)(_|$)|^reject$|^with_
    |^(start|stop|end)_(active_)?(span|timer)$|^move_to_end$|^start_(query|search)(_|$)
    |^(reinstate|restore|substitute|replace|rename|(un)?escape|strip)_(reserved|escaped|special)_(\w+_)?(keywords|words|characters|chars)$
  client: >-
    (^|_)(client|api|sdk|service|db|database|repo|repository|collection|table|bucket|conn|connection|cursor|store|storage|backend|sandbox|wrapper
    |resource|provider|gateway|mailer|page|browser|channel|fs|filesystem|redis|prisma|supabase|git|index|manager|queue|producer|bot)(_|$)
  remote_client: (^|_)(client|api|sdk)(_|$)
  service_itself: (^|_)(client|api|sdk)$
  client_method: _|^(delete|send|create|post|put|patch|publish|upload|execute|save|run|query|write)$
  # Calls that keep or inspect a function without running it now
  only_holds: >-
    (^|_)(on|once|off|add_event_listener|add_listener|subscribe|use|route|get|post|put|patch|delete|register|set_request_handler|add_done_callback|signal
    |callable|hasattr|setattr|type|id|repr|iscoroutinefunction|update_wrapper|get_type_hints|append|push|set)$|^inspect_
  unimplemented: implement|abstract|overrid|subclass|not_supported|unsupported
  placeholder: not_(yet_)?(been_)?(configured|initiali[sz]ed|set|wired|injected|bound)(_|$)
  scratch_place: (^|_)(tmp|temp|tmpdir|tempfile|mkdtemp\w*|gettempdir|temporary|cache|caches|logs?|todos?|memory|history|scratch\w*|token|lock|pid|devnull|bytes_io|string_io)(_|$)
  moves_a_file: ^(rename|replace|move)(_sync)?$
  temporary_place: (^|_)(tmp|temp|tmpdir|tempfile|mk[sd]temp\w*|gettempdir|temporary)(_|$)
  # A parameter that says where a tool is to put its output, and the calls that would put it there
  destination: (^|_)(out|output|save|export|download)_([a-z]+_)?(path|file|filename|file_name|dir|directory|folder|to)$|^save_as$
  saves: (^|_)(save|write|export|download|dump|output|render|convert|screenshot|snapshot|pdf)(_|$)|^to_(json|html|xml|pickle|file|markdown)$|^(get_file|fast_get|fget_object)$
  # The keywords of a data frame's method
  on_a_frame: ^(columns|inplace|axis)$
  captures: ^((take|save)_)?screenshot$|^pdf$
  sends: ^(send|publish|enqueue|submit|post|write)(_|$)
  only_points: (^|_)mouse_(move|wheel)$
  transport: (^|_)(socket|ws|websocket|makefile|pipe|stdin)(_|$)
  sends_an_event: (^|_)(event_bus|command_bus)_dispatch$
  local_path: ^(local|dest|destination|target)_?(file_)?(path|file|dir|directory)$
  an_interpreter: ^(code_interpreter|(python|code)_executor)$
  keeps_for_others: (^|_)(service|apple_?script|osascript)(_|$)
  runs_an_agent: ^a?(run|invoke|stream|generate|query)(_(sync|async|stream|streamed))?$
  promise_class: _promise$
  prepares_a_statement: (^|_)prepare$|^bun_sqlite_\w*query$
  checks_a_statement: >-
    (^|_)(starts_?with|match|fullmatch|test|search|includes|regexp?|validat\w+|sanitiz\w+|verify|check|assert|ensure|enforce|guard|classify|explain)(_|$)
  limits_statements: (^|_)(safe|unsafe|forbidden|dangerous|allowed|blocked|read_?only|select|write|dry_run|sqlparse|sqlglot|parser)(_|$)
  opened_for_reading: mode=ro|READ[\s_]ONLY|query_only|[rR]ead_?[oO]nly["']?\s?[=:]\s?([tT]rue|on)  # a pattern of bytes
  holds_a_statement: ^(sql|statement|query(_string)?|(open_cypher|gremlin)_query)$
  runs_statements: (^|_)(sql|stmt|(open)?cypher|gremlin)(_|$)
  plain_path: ^(path|file_?path|file_?name)$
  # Patterns of a command line's text, in which \0 stands for an unknown part
  before_a_command: (&&|\|\||^(cd|source|export|set|\.)\s.*(;|\\n|\n)|^(sudo|nohup|exec|timeout\s+\S+))\s*(?<=[\s&;])$
  before_an_inner_command: >-
    (^|[\s/])((ba|z)?sh|python3?|node|ruby|perl|Rscript|osascript|pwsh|powershell)\s(-l?c|-e|-Command)$
    |^adb(\s-s\s\S+)?\sshell$|^ssh(\s-[ioplF]\s\S+|\s-[tTq]+)*\s[^-\s]\S*$
    |^(docker|podman)\sexec(\s-[it]+|\s-[wue]\s\S+)*\s[^-\s]\S*$|^kubectl\s(.*\s)?exec\s.*\s--$
    |^tmux\s(new-session|new-window|split-window|send-keys)(\s-[dlPhv]+|\s-[stcnF]\s\S+)*$
  reads_a_script: (\S*/)?((ba|z)?sh|python3?|node|ruby|perl|osascript)(\s-s?)?
  writing_flag: (^|_)o_(wronly|rdwr|creat|trunc|append)(_|$)
  only_checks: (^|_)(check|diff|dry_run|stdin|help)(_|$)
  regular_expression: (^|_)regexp?(_|$)
  shell_path: (^|_)(shell|comspec|bash)(_|$)
  shell_program: ^((ba|z|da|fi)?sh|cmd|powershell|pwsh)(_exe)?$
  shell_input: (^|_)(stdin_write|sendline)$
  model_endpoint: (^|_)(chat_completions|v_(completions|embeddings|responses))$|^completions$
  agents_own_store: ^(langgraph|langchain)_
  device: ^(?!.*(page|browser|view|abort)).*(^|_)(robot|device|motor|drone|servo|arm|controller)$
  # A flag by which the model tells a tool to do more than read
  ordering_flag: ^((force|auto)_)?(fix|kill|restart|rebuild|delete|remove|mark|save|write|apply|repair|overwrite)(_(?!path|dir|file|to|as|mode|format|cache|filters?|duplicates|html)[a-z]+){0,2}$
  reading_endpoint: >-
    (^|_)(search|query|queries|read|list|get|find|lookup|fetch|filter|count|info|oauth|login|auth|validate|verify|preview|completions
    |embeddings|rerank|scrape|crawl|extract|analyze|translate|describe|check|retrieve|answer|estimate|quote)(_|$)
  gives_a_token: ^((access|refresh|auth|api|app|id|bearer|session|tenant|generate)_)*token$  # a whole part of a path
  runs_sql: ^(a?execute(_?many|_?script|_(((open_)?cypher_|gremlin_)?query|sql|statement|raw|raw_unsafe))?|exec|exec_driver_sql|query|query_raw(_unsafe)?|run(_(query|sql|no_throw))?|prepare|raw|sql|unsafe|command|fetch(row|val)?|all|batch)$
  database: (^|_)(sql\w*|cursor|conn|connection|connect|db|database|pool|engine|pg|psycopg|asyncpg|mysql|postgres|duckdb|knex|prisma|bigquery|snowflake|clickhouse|neo|transaction|[a-z]+db|select_graph)(_|$)
  carries_operation: ^(a?(call|invoke|request|fetch|send|sendall|rpc|raw)|execute_kw)$|(^|_)(api|req|request|call|rpc|http)(_|$)|^send_(command|cmd)
  sends_graphql: (^|_)(graphql|graph_ql)(_client)?(_(query|request|raw_request))?$
  graphql: (^|\\n|\n|\#graphql|\0)\s*(mutation|query)\b\s*\w*\s*[({]
  sql_preamble: (\s|--[^\n]*|/\*.*?\*/)*(with\s(?s:.*?)\)\s*(?=insert|update|delete))?
  cypher_write: ((with|call)\s(?s:.{0,400}?)\s)?((optional\s+)?match\s*\(|unwind\s)(?s:.*?)\s(delete|set|remove|merge|create)\s|(with\s(?s:.{0,400}?)\s)?(create|merge)\s*\(
  sql_write: >-
    (insert\s+(or\s+\w+\s+|ignore\s+)?(into|overwrite)|update\s+(or\s+\w+\s+)?\S+(\s+(as\s+)?\w+)?\s+set|delete\s+(\w+\s+)?from|(merge|replace|upsert|copy)\s+into
    |(drop|alter|create)\s+[\w=\0\s]{0,80}?\b(table|database|schema|index|view|user|role|procedure|function|trigger|sequence|extension|type|policy
    |event|tablespace|keyspace|warehouse|catalog|publication|subscription|domain|partition|login|synonym)\s++(?!if\s+not\s+exists)
    |(optimize|repair|rename)\s+table|revoke\s|truncate\s|grant\s+[\w\0,\s]{1,120}?\s(on|to)\s|alter\s+system\s|set\s+(global|persist)\s
    |kill\s+((query|connection)\s+)?\0$|load\s+data\s+(local\s+)?in|refresh\s+materialized\s+view|comment\s+on\s+(table|column)\s|flush\s+privileges)
  sql_routine: (call|exec(ute)?|select(\s[\w\s*,]{1,400}?\sfrom)?)\s+([\w\0]+\.)?(?P<name>[a-z]+_\w+)\s*\(
  sql_makes_a_table: create\s+table\s+if\s+not\s+exists\s+\W*\0  # under a name that is not fixed, so it is no set-up
  sql_read: (select|match|with|show|describe|explain|pragma|begin|set|use|rollback|commit|create)\b

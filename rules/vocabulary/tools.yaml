# How tools are named, described and declared.

sets:
  # The method that runs a tool. Wrappers come before what they wrap.
  run_methods: >-
    handleRequest handle_request safe_execute __call__ invoke ainvoke call run run_async runAsync arun execute execute_async aexecute exec handler
    handle run_tool runTool _run _arun _execute _call _invoke _run_impl process forward apply perform callback cb func fn
    function action customHandler implementation impl logic executor executable callable onCall createHandler async_call on_invoke_tool
  # A tool may only make an object for each call, whose own method then does the work.
  preparing_methods: createInvocation
  prepared_methods: execute run
  confirming_methods: shouldConfirmExecute
  left_to_subclasses: _run _execute _call _invoke _run_impl run_impl
  decorating_helpers: __decorate __decorateClass _ts_decorate __decorateElement __esDecorate  # of tsc, esbuild and SWC
  name_keys: name Name toolName tool_name fn_name id method operation
  tool_description_keys: fn_description tool_description function_description
  schema_keys: >-
    similes parameters inputSchema input_schema schema args_schema argsSchema params args inputs input paramsSchema paramSchema parameterSchema
  telling_schema_keys: similes argsSchema inputSchema input_schema args_schema parameters paramsSchema paramSchema
  json_schema_keys: properties required
  describing_methods: getToolDefinition get_tool_description get_definition get_schema to_schema definition getDefinition get_description
  not_tool_keys: url usage builder uriTemplate mimeType operationId responses subcommands subCommands
  model_libraries: llm.Toolbox openai anthropic langchain autogen crewai smolagents pydantic_ai litellm genai llama_index ollama @ai-sdk mcp
  listing_keys: tools functions function_map clientTools
  forcing_keys: tool_choice toolChoice
  tagging_keys: tags
  route_keys: path endpoint route
  offering_keys: inputSchema input_schema annotations
  chain_ends: define handler handle execute run server implement
  wrapped_parts: component
  module_handlers: handler execute default
  module_parts: schema parameters input_schema description tool definition
  schema_suffixes: Schema InputSchema Parameters ParamsSchema
  describing_keys: description summary title
  # A trigger that has one of these in it is looked for only in files that have that.
  trigger_roots: tool agent approv interrupt mcp copilot action schema function local

patterns:
  tool_word: (^|_)tool(s|kit|set|box)?(_|$)
  not_a_tool: (^|_)(step|workflow|commands?|prompts?|resources?|routes?|task|job|scorer|mutation|endpoint)(_|$)|^(pg|mysql|sqlite)_table$|^(app|router|fastify)_(get|post|put|patch|delete)$
  tool_class: (^|_)tool(_(base|handler|impl|definition|v))?$
  only_observes: (^|_)(log|logged|logging|trace|traced|traceable|observe|instrument|track|retry|timed|handle_errors?|error_handler)(_|$)  # a decorator
  tool_of_another: (^|_)(mcp|remote|registered|wrapped|function|any|pending|bound|prepared)(_|$)
  command_name: ^(?!(run|execute|exec|shell|bash|send)_).+_command$
  lists_tools: (^|_)tools?(_(list|functions|funcs|fns|impls|implementations|executors|table|handlers|library|map|registry|dispatch|definitions?))?$|^tool_?(kit|set|box)$
  action_table: (^|_)(actions|action_(map|registry|table)|handlers|handler_map)$
  makes_a_tool: ^(make|create|build)_
  makes_tools: (^|_)(tools?|handlers|registry)(_|$)
  holds_actions: ^(controller|tools|registry)$
  schema_library: ^(zod|z|yup|joi|valibot|(sinclair_)?typebox|pydantic|typing)(_|$)
  toolbox: ^tools$|_(tools|toolkit|tool_kit|toolset|tool_set|toolbox)$
  # Imports whose names sound like writing, though they ask by themselves, run at the model's provider, or only make a tool
  asks_or_is_hosted: ^(strands_tools|ai_sdk|agent_framework)_|code_interpreter|_(create|make|build)_\w*tools?$
  library_toolbox: ^toolbox$
  lists_its_tools: '\btools\s*=\s*[\w\[]|[gG]et_?[tT]ools\(|\.register|Tool\.?\w*\('
  life_cycle: ^(constructor|init|initialize|setup|close|aclose|cleanup|dispose|shutdown|connect|disconnect|reset)$|(^|_)tools?(_|$)|^(set|on|cleanup)_|^(to|from|as)_(dict|json)$
  marked_as_a_tool: ^tool_(?!(name|names|schemas?|specs?|definitions?|list|map|registry|calls?|results?)$)
  gives_tool_schema: (^|_)(openai|anthropic|function)_(schema|spec|declaration)$|^get_tool_(definition|description|config|spec|schema)$
  # A pattern of paths
  tool_module: (^|/)(\w+_)?(tools|toolkits)/((?!util|helper)\w+/)?(?!\w*(util|helper|common|base|config|registry|client|auth))[a-z]\w*\.py$|(^|[/_])tools\.py$|(^|/)tool_(library|handlers)\.py$
  a_secret: (^|_)(api_key|secret|password|credentials|(access|auth|api|bot)_token)$|^token$
  type_for_a_model: >-
    (str|int|float|bool|None|Any|Optional|Union|[Ll]ist|[Dd]ict|Literal\[[^\]]*\]|[\s\[\],|])+
    |(Tool|Run)?(Context(Wrapper)?|ToolRuntime)(\[.*\])?
  # Patterns of bytes
  by_reflection: (?s)\sgetattr\(.{0,300}Tool(\.from_function)?\(
  name_and_sentence: '\(\s*+["''][a-z]\w{3,60}["''],\s*+["''][A-Z][a-z]+\s'
  describes_itself: (self|this)\.description\s*=
  described_field: \.describe\(
  named_entry: '(action|tool)\w*\s=\s\{\s*name:'
  opens_an_action: '(Action|Tool|Skill)(Def|Definition)?(:\s[\w<>.]+)?\s=\s(\w+\(|\(0,\s[\w.]+\)\()?\{\s*(name|type|id):'
  named_action: '(action|tool|skill)(def|definition)?(:\s[\w<>.]+)?\s=\s(\w+\(|\(0,\s[\w.]+\)\()?\{\s*(name|type|id):'
  described_with_a_schema: '(?s)\b(name|id)\W.{0,300}description.{0,1200}(schema|shape|param|args|arguments|input)\w*["'']?\s?[:=(]'
  named_and_described: '(?s)\bname\W.{0,300}description'
  handler_key: \b(handler|execute)\s*[:(]
  agent_call: (agent|assistant|toolkit|toolset|runner|crew|team|text|node|super\(\)\.__init__|runtime|\.act|\.generate)(<.*>)?\(
  assigned_flag: '\.(needs_?|requires?_?|approval_)([aA]pproval|[cC]onfirmation|mode)\s*=(?!=)'
  class_clue: '[tT]ool|similes|def\s(_a?run|a?run|a?execute|forward|__call__)\(|\b(_call|execute|run|invoke|handler?|call)\s*[(<=]|description(:\s\w+)?\s=\s["''(]|spec_functions|argsSchema|args_schema|[iI]nputSchema|[mM]iddleware'
  gets_description: get_?description\(
  tool_description: description["']?:\s
  described_parameters: \b((params?|input|args)_(model|schema)|parameters)=
  appends_a_tool: \.(tools|functions)\.(append|push)\(\w+\)
  handler_keyword: \b(fn|func|handler)=
  schema_keyword: \b(parameters|input_schema|schema)=
  not_tool_class: (^|_)(agent|team|workflow|registry|manager|executor|runner|error|exception|result|input|output|schema|args|params|config|call|message|event)$
  base_class: (^|_)(base|abstract|mixin)(_|$)|^tool(_handler)?$
  declares_tool: >-
    ^(?!(get|find|call|a?run|a?execute|invoke|handle|process|is|has|remove|unregister|format|print|render|log|track|trace|before|after|on|use|with|resolve|test|safe|wrap)_)
    (\w+_)?tool(_(plain|api|def|definition|descriptor|entry|spec|function|fn|handler))?$
    |^(add|register|define|declare)_(\w+_)?tool_(with|for|if|to|from|on)_\w+$
    |^tool(func|fn)$|^(ai|llm|mcp)tool$|^(kernel|ai|llm)_function$|^register_for_(llm|execution)$
  declares_action: (^|_)(action|activity|skill|capability|function|ability|operation)$
  kept_as_an_action: (^|_)(action|tool|skill)(_(def|definition))?$
  holds_the_code: ^(tool|run|call|exec|execute|python|async|sync)_(call|fn|func|function|handler|callable)$|^(func_callable|body)$
  model_of_input: ^(params?|parameters|input|args)_(model|schema)$|^parameters$
  does_the_work: ^(a?run|a?execute|a?call|a?invoke|handle|process|perform|apply|do)_|^(use|act)$
  registers: ^(register|add|define|append)$
  one_call_of_a_tool: (^|_)invocation$
  web_view: ^resource$|(^|_)(view|view_set|request_handler)$
  pairs_a_tool: ^(register|add|define|bind)$|(^|_)(tool|action|function|skill|handler)$
  registers_tool: ^((register|add)_)?tool$
  registers_any_tool: ^(register|add)_tool$
  about_models: (^|_)(ai|llms?|agents?|mcp)(_|$)
  http_method: ^(http_)?method$
  declaring_call: (^|_)tool(_|$)|^(register(_for_(llm|execution))?|super|init|(ts_|es_)?decorate|decorate_(class|element))$
  takes_tools: (agent|assistant|toolkit|toolset|runner)$|^(crew|team)$|session$|bot$|chat$|config$|^generate|^act$|server$|mcp$|registry$
  plain_decorator: (^|_)(get|post|put|patch|delete|route|option|argument|fixture|property|staticmethod|classmethod|abstractmethod|overload|override|dataclass|setter|wraps|contextmanager|asynccontextmanager|cache|lru_cache|validator|deprecated)$
  describing_key: ^((fn_|tool_|function_)?description|input_schema|schema|parameters|tool|(tool_)?definition|spec|metadata|meta|config)$
  metadata: ^(annotations?|metadata|meta|definition|tool|tool_definition|spec|schema|config|hints|function|declaration|get_definition|get_tool_(description|definition|config|spec)|to_(dict|schema)|(to_)?openai_(schema|spec))$
  own_definition: ^(spec|definition)$
  vague_name: ^(get_tool|default|exports|tool|tools|t|result|config|def|definition|options|constructor|init|main|base_tool)$
  computes: >-
    (^|_)(generate|generation|generator|embed|embeddings?|inference|speech|detection|ocr|transcription|eval|evaluation|scraping|scraper|moderation
    |render|simulate|predict|forecast|identify|enrich|rerank|sentiment|whois|serp|similar|analysis|analytics|summary|trends|metrics|free_busy)(_|$)
    |(^|_)(quote|rates|prices?|balance|matrix|map|volume|overview)$|^screen_(?!record|shot)|^run_(\w+_)?report$|ai_run_model$
  writing_name: (^|_)git_init$|(^|_)extend_(\w+_)?(trial|subscription|licen[cs]e|lease|deadline|expiry|expiration|ttl|storage|volume|disk|lock)(_|$)|(^|_)format_(files?|disk|drive|partition|volume|cells?|range|project|table|document|paragraph)$|(^|_)input_text(_|$)|(^|_)(computer|browser)_use_agent$|_setup$|(^|_)select_(option|dropdown|combo_?box)(_|$)|(capture|authori[sz]e)_(payment|order|charge|purchase)|resolve_(all_)?(comment|thread|conversation|issue|incident|alert|ticket|review|task|error|finding|blocker|hold|dispute|(support_)?case)|^confirm$|(^|_)(browser|page|puppeteer|playwright)_select$|(^|_)list_(\w+_)?for_sale$|(^|_)confirm_(order|booking|payment|packages?|reservation|shipment|appointment|delivery)|(^|_)(top_up|faucet)(_|$)|(^|_)request_(funds|airdrop)$|(^|_)(invoke|write|execute)_contract$|(^|_)(hang_?up|o(n|ff)_?ramp)$|(^|_)request_(time_off|leave|refund|payout|withdrawal)$|(^|_)fund_(\w+_)?(job|wallet|escrow)$|(^|_)(record|report)_outcome$|(^|_)(flag|report)_(message|abuse|spam)$|(^|_)optimi[sz]e_(database|tables?)$|(^|_)open_app(lication)?$|(^|_)control_(device|light|playback)|(^|_)opt_(in|out)(_|$)|(^|_)(issue|renew)_(cert|certificate|refund|credit)|(^|_)timeout_(member|user)|(^|_)track_(\w+_)?events?$|(^|_)record_(payment|transaction|expense)|generate_(\w+_)?(invoice|key|files?)$|generate_(\w+_)?(secret|credentials|certificate)$|generate_\w+_token$|_(and|or)_(execute|run)$|(^|_)request_review(ers)?$|convert_lead|(^|_)(turn|power|switch|maintenance)_(on|off)(_|$)|(^|_)end_(campaign|listing|reservation|lease|call|meeting|subscription|trial|maintenance)|(^|_)open_(dispute|ticket|issue|pull_request|position)$|(^|_)(autofix|setup)_|(^|_)(run|execute)_(\w+_)?(tests?|test_(cases?|suite)|instances|(stored_)?procedure)$|simulate_(mouse|keyboard|key|click|touch|(ui_)?input)|(^|_)index_(documents?|codebase|repo|repository|directory|folder)$|^index_(documents?|data|files?)|(^|_)(browser|puppeteer|playwright|page)_evaluate$|(^|_)evaluate_(script|js|javascript)$
  may_hold_a_schema: ^(?!output|result|response|return|config|settings|env)(.*(^|_)(schema|shape|params?|parameters?|args|arguments)|(\w+_)?inputs?(_(model|type))?|(args|params?)_(model|type))$
  names_a_schema: (^|_)(schema|shape|parameters)$
  kind_of_tool_class: (^|_)(skill|ability)$
  is_its_schema: ^((input|args|params?|parameters|json|zod)_)?schema$|^parameters$
  plainly_changes: ^(?!async_)(\w+_)?(create|update|delete|remove|send|upload|write|deploy|publish|cancel|refund)_[a-z]
  only_probes: (^|_)(connection|connectivity|credentials?|signature)s?(_|$)
  holds_a_command: ^(cmd|(shell_)?command(_line)?)$
  holds_a_result: (^|_)(response|result|data|summary)$
  makes_content: (^|_)(images?|videos?|audio|speech|music|text|code|report|summary|qr|chart|diagram|embeddings?|answer|response|query|sql|url|link|quote|preview|name|domain|id)(_|$)
  closes_its_own: ^(?=.*close).*(^|_)(page|tab|browser|session|connection|context|pty|tunnel|window)s?(_|$)
  own_records: (^|_)(notes?|findings?|tasks?|goals?|progress|state|plan)(_|$)
  to_do_name: (^|_)(todos?|to_dos?|checklist)(_|$)
  lasting_memory: (^|_)memor(y|ies)(_|$)
  # Services keep these too.
  may_be_remote: (^|_)(todos?|to_dos?|checklist|plan|insights?)(_|$)
  scratch_name: >-
    ^(?!.*_to_(disk|file)$).*?(^|_)(todos?|to_dos?|scratchpad|checklist|think|thinking|thought|remember|memory|memories|task_manager|(exit|enter)_plan_mode
    |(update|create|write|submit)_plan|final_answer|attempt_completion|ask_user|handoff|insights?(?!_to_)|session_state)(_|$)
  runs_commands: >-
    (^|_)(run|exec|execute|eval|evaluate)_(\w+_)?(commands?|cmd|shell|bash|code|script|python|javascript|js|cell|sudo)(_|$)
    |(^|_)code_run$|(^|_)(browser|puppeteer|playwright|page)_eval(uate)?$|^(bash|shell|terminal|exec|sh|python|python_repl|code_interpreter|exec_run|powershell|(bash|shell)_command|(python|code|bash|shell|command|script)_executor|apple_?script|(run|execute)_terminal)(_tool)?$
  runs_a_shell: ^((run|exec|execute|start)_)?((bash|shell|sh|terminal|power_?shell)(_(command|cmd|exec))?|((local|system)_)?(command|cmd)|exec|execute)(_tool)?$
  says_it_runs_code: ^(tool_(for|to)_)?(run|running|exec|execute|executing|eval|evaluate)s?_((a|an|any|arbitrary|custom|raw|the|given|browser)_)*(java_?script|js|python|shell|bash|power_?shell|lua|apple_?script)(_|$)
  operates: >-
    ^(run|start)s?_(an?|the)_((?!search|query|read|report)[a-z]+_){0,2}(job|actor|task|workflow|script|program)(_|$)
    |^(run|execute)s?_((an?|any|raw|arbitrary)_)*sql_(?!.*(read_only|select))
    |^(check|tick|select)s?_(or_[a-z]+_)?(an?_)?(checkbox|radio_button|option_(in|from))(_|$)
    |^loads?_([a-z]+_){1,6}(into|onto)_(?!(the_|a_|an_)?([a-z]+_)?(memory|context|conversation|session|cache|data_?frame))
  runs_any_query: ^(execute|run)s?_((an?|the)_)?((?!select|search)[a-z]+_)?query(_|$)
  runs_anything: ^a?(run|exec|execute|invoke|call)$
  runs_something: ^(a?run|a?exec|a?execute|a?invoke|a?call|eval|evaluate|perform|request|dispatch|do)(_|$)|_(request|execute|exec)$
  actions_handler: (^|_)(action|skill|operation)s?_(\w+_)?(handler|func|fn)$
  runs_a_job: (^|_)(a?run|a?exec|a?execute)(_|$)|^(a?invoke|a?call|eval|evaluate|perform|request|dispatch|do)(_|$)|_request$
  saves_to_its_path: (^|_)(screenshot|export_image)(_|$)|(^|_)export$
  downloads: (^|_)download(_|$)
  assembles: ^(register|build|make|configure)_
  takes_a_kind: (^|_)register$|^(add|define|append)$
  kind_of_tool: ^tools?$
  warns_of_a_change: ^((warning|caution|danger)_)?(destructive|irreversible)(_|$)
  generates_a_file: ^generates?_([a-z]+_){0,5}files?(_|$)
  makes_a_file: (^|_)(screenshot|generate)(_|$)
  exports_a_file: ^(export|download)(_|$)|_(export|download)$
  executor: (^|_)(sandbox|shell|bash|terminal|container|ssh|repl|interpreter|kernel|subprocess|pty|backend|executor|environment|browser|page)(_|$)
  risk_flag: >-
    read_only|readonly|destructive|dangerous|risky|mutat|^is_write$|multi_step|side_effect|^(is_)?safe$|sensitive|irreversible
    |approv|confirm|permission
  # A member of a tool by which a gate may choose whether to ask
  rates_a_tool: >-
    (^|_)(risk|danger|safety|security|trust|level|tier|kind|category|permission|access|effect|impact|severity|sensitivity|approval|policy)(_|$)
    |^operation_type$|^(is_)?(executes|writes?|modifies|privileged|unsafe|gated)(_|$)
  harmless_flag: read_only|readonly|safe|auto_approve
  changing_flag: ^(is_write|(is_)?mutat(es|ing)|destructive_hint)$
  tagged_as_a_change: ^(write|destructive|mutating|mutation)$
  rated_as_a_change: _is_(write|create|update|delete|destructive|mutat(e|ing|ion))$
  read_only_flag: ^(is_)?(read_only|readonly)(_hint)?$
  read_only_text: (?<!read_write_and_)(read_only|readonly)(?!_mode)|select_(query|queries|statements?)|only_select|(^|_)read_query
  approval_flag: >-
    ^((check_)?(needs?|requires?|should)_(user_|human_|tool_)?(approval|confirm|confirmation|permission|consent)(_execute)?
    |(approval|confirmation)_required|approval)$
  context_name: >-
    ^(ctx|context|tool_context|run_context|run_manager|runtime|agent|extra|client|\w+_client|api|sdk|provider|wallet_provider
    |server|service|services|deps|db|cfg|self|cls|callbacks|signal|abort_signal|registry|session|call_next|next_handler)$
  type_of_data: ^(any|list|dict|path)$|_(args|input|params|request|options)$
  context_type: (^|_)(event|context|runtime|client|provider|manager|registry|injected\w*|depends)(_|$)
  tool_context: ^(tool_context|tool_runtime|run_context)(_|$)
  host_setting: ^non_interactive(_mode)?$

triggers:
  - holds: tools
    word: tool
    line: >-
      ^\s*@\S*tool|tool(_plain|node|set|entry|spec|_?def\w*)?\)?(<.*>)?\(|class\s.*tool(s|set|kit|box|spec|executor|handler|message|base|impl|_?v?\d)?\b|tool\w*\sas\s|tool\s*:\s*\w+\s*[,}].*require
      |\btools["']?\s*[=:]\s*[\[{][^\]}]|\btools["']?\s*[=:]\s*[\[{]$|tool_spec|(add|register|define)\w*tool\w*\(|:\s*\w*tool\w*(<.*>|\[\])?\s*=\s*[\[{]|tools?\s*=\s*[\[{]$|tool\w*\.(register|add)
      |(partial|map)\([\w.]*tool(\.from_\w+)?,|tool\?\.\(
      |tools/call|calltool(request)|tool\.from|\.bind_tools|(before|wrap)_?tool_?call|on_call_tool|^\s*\w*tool(,|(executor)?\[.*\],?)?$|tool\w*\s*=\s*\w+\.\w*tool$
      |^_?tool_(library|map|registry|functions|funcs|fns|impls|implementations|executors|table|handlers|dispatch)\b.*=\s*\{|\btool_?(handlers|functions|map)\s*(:.*)?=\s*\{|clienttools\s*:|tools\[\w+\]\s*=\s*\{|^tool(kit|set|box|s?_definitions?)\s*=\s*\[|def\s\w*tools\(|tools(\s*:[^=]+)?\s*=\s*[\[(]\s*($|\w)
  - {holds: tools, word: tool, line: '\btools\s*([=,}]|:\s*[\w.]+\s*[,}(]|$)', near: agent_call}
  - {holds: tools, word: "register(", line: '@\w*register\(.tools?\W', language: python}
  - {holds: tools, word: "@register(", near: described_parameters, language: python}
  - {holds: tools, word: run(, line: 'def\s_a?run\(', language: python}
  - {holds: tools, word: _call(, line: '^\s*(async\s+)?_call\(', language: typescript}
  - {holds: tools, word: "tool,)", line: '\btype\(|^\s*\(\w+,\),$', language: python}
  - {holds: tools, word: similes}
  - {holds: tools, word: def tool_, line: '^(async\s)?def\stool_[a-z]+_', language: python}
  - {holds: tools, word: write_file, line: '(^\s+|[{,]\s?)["'']?write_file["'']?:\s[a-z_]'}
  - {holds: tools, word: ": toolcontext", line: '^(async\s)?def\s|^\s{4}\w+:\stoolcontext,?$', language: python}
  - {holds: tools, word: ).from_, line: '\)\.from_(function|defaults)\(', language: python}
  - {holds: tools, word: description, line: '(^|[(,])\s*((self|this)\.|(static|readonly|public|def|get)\s)*["'']?(get_?)?description["'']?(:\s\w+)?\s?[:=(]', near: described_with_a_schema}
  - {holds: tools, word: "class ", line: '^(export\s)?class\s.*(skill|ability)\b', near: named_and_described}
  - {holds: tools, word: tool_name, line: '^\s+tool_name(:\s\w+)?\s=\s["'']\w', language: python}
  - {holds: tools, word: schema(, line: '^\s*(def\s)?get_?(input|args|parameters?)_?schema\(', near: gets_description}
  - {holds: tools, word: .tools., line: '\.tools\.(append|push)\(\w+\)'}
  - {holds: tools, word: .functions.append(, line: 'agent\w*\.functions\.append\(\w+\)'}
  - {holds: tools, word: args_schema, line: '^\s+args_schema\s*[:=]', language: python}
  - {holds: tools, word: approv, line: '^\s*(?!self|this)\w+\.(needs|requires?)_?approval\s*=[^=]'}
  - {holds: tools, word: confirm, line: '^\s*(?!self|this)\w+\.requires?_confirmation\s*=[^=]'}
  - {holds: tools, word: "functions=[", line: '^\s*@', language: python}
  - {holds: tools, word: const metadata, line: '^export\sconst\smetadata\b', near: tool_description, language: typescript}
  - {holds: tools, word: "schema: z", near: handler_key, language: typescript}
  - {holds: tools, word: "schema: z", near: named_entry, language: typescript}
  - {holds: tools, word: .z., line: 'schema:\s\w+\.z\.', near: handler_key, language: typescript}
  - {holds: tools, word: .z., line: 'schema:\s\w+\.z\.', near: named_entry, language: typescript}
  - {holds: tools, word: .z.object, line: '^(exports\.|const\s|var\s)\w+schema\s=\s\w+\.z\.', near: described_field, language: typescript}
  - {holds: tools, word: "paramschema:", near: tool_description, language: typescript}
  - {holds: tools, word: sschema, line: 'argsschema\s*=', language: typescript}
  - {holds: tools, word: inputschema, line: 'inputschema["'']?\s*[:=,]'}
  - {holds: tools, word: action, line: '@\w*action\(|@\w+\.action\(\)|\.action\(["'']\w+\s|action\)\(\{|^\s+(create|define)action\(\{$'}
  - {holds: tools, word: ity(, line: '^\s*@[\w.]*(activity|ability)\('}
  - {holds: tools, word: action, line: 'action(def|definition)?(:\s[\w<>.]+)?\s=\s.*\{($|\s?(name|type|id):)', near: named_action, language: typescript}
  - {holds: tools, word: skill(, line: '^\s*@'}
  - {holds: tools, word: function, line: '@\S*(kernel|ai)_function'}
  - {holds: tools, word: parameters, line: '(^|["''`],)\s*parameters\s*:\s*(z\d*\.|\w+\.z\.|\{|\[($|\s?\{)|type\.|\w+[,(])|["'']parameters["'']:\s*\{($|["'']type)|parameters=\{($|["'']type)'}
  - {holds: tools, word: handler, line: '^(export\s)?(const|(async\s)?function)\shandler\b|^exports\.handler\s|customhandler:', language: typescript}
  - {holds: tools, word: method, line: 'method["'']?:\s["''](p|d)', near: tool_description}
  - {holds: tools, word: httpmethod, line: 'httpmethod:\s.(p|d)', language: typescript}
  - {holds: tools, word: schema = z, line: '^export.*schema\s=\sz\w*\.(z\.)?object', near: described_field, language: typescript}
  - {holds: tools, word: functiondeclaration(}
  - {holds: tools, word: function, line: 'function(s\s*=\s*\[|_map\s*=\s*\{)', near: agent_call, language: python}
  - {holds: tools, word: _schema(, line: 'def\s\w*(openai|anthropic|function)_schema\(', language: python}
  - {holds: tools, word: input_schema, line: 'input_schema(["'']:\s*|=)\{($|["'']type)'}
  - {holds: tools, word: "schema: ", line: '^\s*schema:\s\w+,$', near: handler_key, language: typescript}
  - {holds: tools, word: _description=, line: '\b(fn|tool|function)_description=', language: python}
  - {holds: tools, word: input_schema=, near: handler_keyword, language: python}
  - {holds: tools, word: handler=, near: schema_keyword, language: python}

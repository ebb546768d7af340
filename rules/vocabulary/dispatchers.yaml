# How code that runs whichever tool the model names is written.

sets:
  acting_methods: execute run run_async runAsync invoke ainvoke arun handler call fn func
  checking_methods: parse parseAsync validate
  wrapped_members: execute invoke ainvoke func coroutine on_invoke_tool
  name_fields: name toolName tool_name tool function_name functionName skill
  finding_verbs: get find lookup resolve acquire load require
  relaying_calls: request send_request sendRequest  # given the type of the result next
  kind_fields: type kind event
  # A model that is prompted to answer in JSON
  action_fields: action tool command
  naming_fields: name function tool function_name tool_name
  argument_fields: arguments args parameters
  running_words: exec( eval( execSync( subprocess os.system(
  reply_words: create( s.stream( enerate_c enerate_C enerateC eneratec enerateText( completion( ollama invoke( choices streamText( s.parse( .generate( run_sync( "model" 'model' .chat( chat/completions /api/chat /api/generate v1/messages  # one is in each call for a reply
  makes_a_graph: StateGraph
  pauses_a_graph: interrupt( interrupt_before interruptBefore interrupt_after interruptAfter
  giving_a_call: pop popleft shift at copy model_dump to_dict  # out of a list of them, or in another form
  holds_a_reply: choices  # in the body of a response, however it was fetched
  call_fields: name arguments args input
  taking_a_whole_call: execute aexecute dispatch invoke ainvoke
  piping_methods: pipe
  json_writers: json.dumps JSON.stringify
  json_parsers: json.loads JSON.parse

patterns:
  piped_into: ((?<!\|)\||\.pipe\()\s*(\w+\()?$
  # A program that runs the text of the model's reply
  asks_a_model: >-
    (completions?|responses)_a?create$|anthropic\w*_messages_(create|stream)$|client_messages_create$|generate_content(_async)?$|^ai_generate_text$
    |^(litellm_a?completion|ollama_(\w+_)?(chat|generate))$|(^|_)(llm|chat_(open_ai|anthropic|ollama|groq|google\w*))_a?invoke$
  may_ask_a_model: (^|_)a?(complete|completions?|chat|generate|stream|llm|model|reply|respond|response|invoke|create)(_|$)
  chat_so_far: ^((chat|api|llm)_)?(messages|history|conversation)$
  calls_for_a_reply: >-
    (?P<field>choices\W{0,3}\[0\]\W{1,3}(get\W\W)?message)|(?P<address>/(chat/completions|api/(chat|generate)|v1/messages)["'`]|["']model["']:(?=[^{}]{0,200}["'](prompt|messages)["']:))
    |(ompletions?|esponses|essages)\.(a?create|parse)\(|essages\.stream\(|enerate_?[cC]ontent\w*\(|(enerate|tream)Text\(|\b(a|chat_)?completion\(|ollama\.(chat|generate)\(|\.(chat|generate)\(\s*(model=|\{\s*model\b)|(llm|model|chain|with_structured_output)\w*(\([\w.]*\))?\.a?invoke\(|agent\.run_sync\(
  sends_a_prompt: ^(post|fetch|urlopen|stream|request)$
  runs_any_text: shell=True|os\.system\(\w|subprocess_shell\(|exec(?<![.\w}]exec)(Sync)?\(\w+[,)]|eval(?<![.\w]eval)\(\w+[,)]
  only_handles_text: ^(len|str|int|float|bool|list|isinstance|hasattr|getattr|loads|dumps|stringify|search|findall|group|sub)$|^(parse|extract|format|render|count|convert|to|from)(_|$)|(^|_)(usage|error)$
  made_from_text: (^|_)(hashlib|hash|(hex)?digest|uuid\d?|tempfile|suffix|len|int|any|dumps|stringify)(_|$)  # and is none of it
  parses_json: json\.loads\(|JSON\.parse\(
  reads_an_action: (action|tool|command)\W{0,3}\s*(===?\s*["']|\)\s*\{\s*case|:\s*case\s["'])
  dispatcher: >-
    ^(a_?|async_|do_|safe_|try_)?(execute|exec|run|call|invoke|handle|dispatch|process|perform|on|route)_(\w+_)?(tool|tools|function_calls?|func_call)(_(calls?|use|uses|request|requests|async|sync|by_name|impl|inner|internal|directly|safely|parallel|sequential|stream|streaming|execution|(with|and)_\w+))*$
    |^(use|apply)_tool(_calls?)?$|^(run|perform|execute|dispatch)_actions?$|^(call|execute)_func(tion)?(_a?sync)?$|^tool_(dispatch|dispatcher|router|runner)$
  # With no table and no branch, such a function is the handler of the app's only tool.
  runs_one_call: ^(execute|run|handle|process)_tool_(call|use)$
  serves_any_tool: ^(call|execute)_tool$  # `run_tool` may as well start a program of the app's own
  registry: (tool|tools|function|action)_(registry|manager|executor|runner|dispatcher|router|collection|box|runtime|engine)$|(^|_)(toolbox|toolkit|toolset)$
  # A function of this name dispatches if it takes a name or a tool, and then arguments.
  may_dispatch: ^(a|do_|safe_|try_)?(execute|exec|run|call|invoke|dispatch|handle|apply)(_(one|single|call|async|sync|safely|by_name|function|skill|with_\w+))*$
  takes_one_call: ^(call|tc|block|tool_call|tool_use)$
  takes_a_tool: ^(name|(id_or|full|qualified|action)_name|name_or_id|tool|tool_def|(tool|skill)_(name|id))$
  text_to_run: ^(sql|query|statement|code|script)$
  takes_arguments: (^|_)(arguments|args|input|inputs|kwargs|parameters|params|payload)(_|$)
  runs_nothing: >-
    (^|_)parse$|^(from|to)_[a-z]+$|^(explain|describe|format|render|display|summari[sz]e|is|has)_
    |^(handle|on)_(toggle|add|remove|delete|select|edit|save|create|update|enable|disable|open|close)_tools?$
  calls_a_contract: \babi\b
  tells_of_a_call: ^on_|(^|_)(before|after|pre|post)_tool(_|$)
  runs_hooks: (^|_)hooks?(_(executor|runner|manager|registry|system|engine))?$
  hook_of_an_agent: (^|_)(before|after|pre|post)_tool(_(use|call))?(_(hook|handler|failure))?$|^on_tool_(start|end|complete|finish)(ed)?$
  # A pattern of the code of a function that reads the events of a framework's run
  watches_a_run: FunctionTool(Call|Result)Event|(graph|agent)\w*\.a?stream(_events)?\(
  # Claude Code's names for its tools, and the calls that would do their work
  tool_of_a_host: Bash|Write|Edit|MultiEdit|NotebookEdit|Read|Glob|Grep|Task|Agent|Skill|TodoWrite|WebFetch|WebSearch|mcp__.+
  job_of_a_host: (^|_)(write|edit|patch|replace|run|exec|execute|bash|shell|terminal)(_|$)
  for_people: (^|_)(commands?|cmd|slash|cli|hooks?|events?|prompts?|resources?)(_|$)
  gives_tool_calls: ^(parse|extract|detect|collect|find)_(\w+_)?(tool|function)_(calls?|uses?|requests?|invocations?)(_from_\w+)?$
  kind_of_call: ^((agent_)?custom_)?(tool_call|tool_use|function_call|computer_call)(_(event|block|part|item|request|content))?$|^response_function_call_arguments_done$
  respells: ^(to_)?(camel|snake|kebab|pascal)(_?case|ize)?$|_to_(camel|snake|kebab)(_case)?$|^(normalize|resolve|canonical|canonicalize|strip|sanitize)_(\w+_)?(name|alias|prefix)$
  validates: ^(needs|requires)_|^validate(_(tool|call))*(_(args|arguments|input|params|parameters))?$
  checks_a_call: ^(\w+_)?(check|checker|validator|predicate|classifier)(_fn)?$
  tool_address: (^|_)(url|uri|endpoint|webhook)$
  piece_of_a_call: delta\W{1,8}(get\W{2})?(tool_calls|function_call|partial_json)
  tag_of_a_call: <(tool_call|function_call|tool_use)>
  runs_with_parsed_arguments: \]!?\((\*\*)?\w+(\[.|\.|\.get\(.)(arguments|args|parameters)\b
  adds_a_listener: ^(on|add_event_listener|add_listener|subscribe)$
  any_tool: ^(base_|function_|agent_)?tool$
  sets_up: ^(load|get|create|build|make|register|init|setup|list|select|resolve|wrap|configure)(_|$)
  tool_table: ^(\w+_)?tools?(_(map|mapping|dict|registry|handlers|functions|funcs|table|by_name|impls?|implementations|executors|definitions|defs|instances|index|lookup))?$|^(available|known)_(functions|actions)$|^action_(handlers|map|space)$|^skills$
  all_tools: ^((all|available|known|registered)_)?tools?(_(map|registry|functions|by_name))?$
  # Such a table holds tools if the function that looks into it has just asked a model.
  may_hold_tools: ^(\w+_)?(functions|actions|handlers|skills|capabilities|abilities|toolbox|toolkit)(_(map|by_name))?$|^(function|action|skill)_(map|registry|table)$
  talks_to_a_model: (llm|model|provider|completions|responses)\w*\.\w*(chat|complet|generate|invoke|create|stream|predict|ask|call)\w*\(|llm\(  # in lower case
  spreads_parameters: \(\*\*\w+\.(params|parameters|args|arguments)\)
  agent_class: (^|_)agent$
  finds_a_tool: ^(get|find|lookup|resolve|match)_(\w+_)?tool(_by_name)?$
  finds_a_handler: _(tool|handler|function|executor)(_(by_name|for))?$
  dispatch_clue: ^(function|tool_calls?|tools_call|tool_uses?|function_calls?|tool_name|function_name)$
  field_of_a_step: ^tool$
  dispatch_syntax: >-
    \]!?\(|\)!?\((\*\*|json\.parse)|\.(a?execute|a?run|a?invoke|handler|handle|executor|callback|fn|func|entrypoint|call)(_?a?sync|_?tool)?(\?\.)?\(|\[[\w.]+\.name\]|\.name,\s(json\.(loads|parse)\()?\w+\.(function\.)?(input|arg)|calltoolrequestparams\(|\w\(\*\*|(execute|run|call|invoke|handle|dispatch)\w*(tool|function|action)(_?call|_?execution)?s?\(
    |name\W?\]{1,2}\.\w+\(|(get|find|require|resolve)\w*\([\w.]+(\.name|\[.name.\]|\[.function.\]\[.name.\])[,)]|get_?tool\w*\(|reflect\.apply\(
    |stdin\.write\(|upstream|\.step\(|(to_thread|run_sync|run_in_executor)\((none,\s)?(handler|func|fn|tool)|\.bind\(this\)\(|tools/call|call_func|action\.type|\b(func|fn|function|handler|impl|tool|method)\(|(_|tool)(to_call|func|fn|function|handler)\(|tool_?runner\(|tool_?(executor|caller|node)\.|\beval\(|\btool\s===?\s[\x22']|name\W{0,2}\s*(===?\s*["'\w.]+\s*([:)]|and\s|&&)|\)\s*\{|:\s+(case|\#))
  sends_a_request: (?<!app\.)(?<!router\.)(post|fetch|urlopen|stream)\(
  posts_to_a_model: (?s)["']model["']:.{0,1500}\.post\(
  mentions_tools: tool
  calls_any_function: ^(call|execute)_func(tion)?(_a?sync)?$
  about_a_model: (?i)agent|assistant|mcp|(?<![a-z])llm|openai|anthropic|gemini|prompt|function_?call|tool(?!s\s[a-z]|tip|bar)
  reads_a_name: \bname\b
  opens_a_runner: (exec|run|call|invoke|dispatch|handle)\w*\(\s*(self,\s*)?(\w+:[^,]+,\s*)?(name|tool)\b
  environment_acts: (^|_)(env|environment)_execute$
  handles_any_tool: ^tool_(handler|executor)$|^(call|invoke)_(func|named)(_async)?$
  names_no_tool: ^(operation|op|mode|type|kind|status|state|key|value|tab|view)$
  selects_a_tool: ^(method|name|tool_name)$
  tool_call: (^|_)(tool_calls?|tool_uses?|function_calls?|calls?|tc|block|content|output|params|request|req|invocation|action|context_message)(_(function|params))?$
  tool_calls: tool_calls?|tool_uses?|function_calls?|tool_(request|invocation)
  result_of_a_call: (^|_)call_tool_result(_schema)?$
  type_of_a_call: (^|_)(tool_(call|use|request|invocation)|function_call)(_(request|info|block|part|item|content))*$
  runs_itself: (^|_)(tool|function)_(calls?|invocation)_((function|tool)_)?(a?execute|a?run|a?invoke|call|entrypoint)(_a?sync)?$|^arguments_(run|execute)$
  field_of_calls: ^(tool_calls|tool_uses?|function_calls?)$
  calls_to_run: ^((pending|parsed|requested|collected|completed?|final)_)?(tool_calls|tool_uses|function_calls)(_list)?$|^tool_use_blocks$
  arguments_of_a_call: function[\]\[.?"']{1,4}arguments|next\(context\)
  decides_about_calls: can_use_tool|permission|approv|confirm
  tool_name: ^(tool|function|fn|func|action)_name$
  arguments: (^|_)(arguments|args|input|inputs|kwargs|parameters)(_|$)
  parsed_arguments: ^((tool|function|func|fn|call|parsed)_)?(args|arguments|kwargs)$
  runs_tool: >-
    ^(a|async_|safe_|on_)?(run|execute|exec|invoke|call|handle|handler|executor|process|dispatch|perform|apply|forward|func|fn|function|callback|cb|action|impl|implementation|coroutine|entrypoint|callable|runner)
    (_(async|sync|tool|request|call|json|impl|with_\w+))*$|^on_tool_call$
  may_run_it: ^a?(stream|use|main|act)$|(^|_)a?(execute|run|invoke)(_|$)  # if it is given the arguments
  # Any other method of a tool that is given the model's arguments may be the one that runs it.
  only_inspects: >-
    ^(parse|validate|prepare)_|_(kind|type|level|category)$|^exec_module$|^(?!.*(exec|run|invoke)).*(^a?(is|has|can|should|needs?|requires?|may|get|set|to|from|as|on|before|after|pre|post|with|assert|ensure)(_|$)
    |(^|_)(valid\w*|pars\w+|check\w*|verify|test|match\w*|schema|model|coerce|cast|normali[sz]e|saniti[sz]e|prepare|(pre|post)process\w*|preflight|precheck|build|create|bind|transform|convert|repair|redact|fix)(_|$)
    |(^|_)(describ\w+|description|format\w*|render\w*|display|preview|summar\w+|title|label|name|key|message|show|print|log\w*|emit|record|track|estimate|explain|classify|assess|risk|danger\w*)(_|$)
    |approv|confirm|permission|policy|^(append|push|add|update|extend|pop|includes|replace|reject|write|concat|join|put)(_|$)|result|output|delta|progress|status)
  runs_a_call: ^(a|do_|safe_|try_)?(execute|exec|run|call|invoke|dispatch|process)_((single|one|mcp|approved|pending)_)?(tools?|function_calls?)(?!\w*_(results?|response|reasoning|output|args|input|error|hooks?|name)$)(_|$)
  # What a dispatcher that looks nothing up may hand the call to
  may_run_a_call: (^|_)a?(run|exec|execute|executor|invoke|dispatch|perform|step|schedule|pipeline)(_|$)|^(handle|handler)$|^a?call_(tool|function)
  only_follows_a_call: ^(on|is|has|can|should|get|set|emit|log|record|track|format|render|show|print|add|create|build|make)_|(^|_)(hooks?|events?|callbacks?|results?|response|output|before|after|pre|post|start|started|end|finish|id|key|name|check|checks|guards?|guardrails?|policy|ui|display)(_|$)
  body_of_a_request: (^|_)request_(get_)?json(_|$)
  sends_upstream: (^|_)(stdin|child|upstream|downstream|backend|target|proc|process|server_(in|writer|stream))_(\w+_)?(write|send|post|request)(_[a-z]+)?$|(^|_)(forward|relay)(_\w+)?$|(^|_)(send|write)_(to_)?(server|upstream|child)$
  serialises: ^(dumps|stringify|serialize|encode)$
  runs_no_tools: (^|_)(db|database|cursor|conn|connection|pool|stmt|statement|hooks?|events?|emitter|bus|logger|store|regex|pattern)$
  runs_a_batch: (^|_)tool_(executor|runner|caller|node)_a?batch$
  one_call: ^(tool_calls?|tool_uses?|function_calls?)$  # a reply has no field `tool_call`, but an item is named so
  # A function that compares one thing with several of these runs an agent's actions.
  usual_action: >-
    ^((write|create|edit|delete|append|modify|update|read|move)_(to_)?file|file_(write|edit|read|delete)|(run|execute|exec|shell)_(command|cmd|shell|code|python|bash)
    |exec|shell|bash|(left_|right_|double_)?click|hotkey|press(_keys?)?|keypress|type(_text)?|scroll|drag|screenshot)$
  # A page has an event for a click too, and none for these.
  beside_a_click: (==|case)\s*["'](type|type_text|screenshot|hotkey|press|press_keys?|(left|right|double)_click)["']
  event_of_a_page: ^(click|scroll|drag|keypress|double_click)$
  tests_for_an_action: (?i)(==|case)\s*(["']|\w+\.)((write|create|edit)_?file|(run|execute)_?command|(left_)?click|hotkey)\b
  runs_no_actions: (^|_)(policy|permissions?|approvals?|slash|cli|main|hooks?|prompts?|resources?|render|format|display|describe|replay|undo|rollback|ws|websocket|socket|message|event|key|keydown)(_|$)
  holds_tools: (^|_)(tools?|tool_map|tool_instance|tool_def|registry|executor|toolkit|dispatcher|invocation)$
  running_bytes: xec|[rR]un|nvoke|[cC]all|ispatch
  runs_entry: ^a?(run|execute|exec|invoke|call|dispatch)(_(tool|operation|handler|action|skill|function|func|one|single|async|sync|with_\w+))*$|^(submit|to_thread|run_in_executor|run_sync)$
  remote_tools: mcp|modelcontextprotocol|(session|client)_call_tool
  gives_options: ^(get|parse|build|create|make)_(cli_)?(args|arguments|options|(arg_)?parser)$
  beside_the_way: (^|_)(format|render|display|print|log|emit|track|record|save|store|serialize|to|count|truncate|compact|compress|summari[sz]e|update|add|append|message|messages|event|metrics?)(_|$)
  display: (^|_)(hints?|format|formatters?|render|renderers?|icons?|labels?|display|parsers?|schemas?|validators?|summar\w+)(_|$)

triggers:
  - holds: dispatchers
    word: tool
    line: >-
      (def|function|async|const|private|public|static|^)\s*_*(a_?|async_|do_|safe_|try_)?(execute|exec|run|call|invoke|handle|dispatch|process|perform|on|route|use|apply)\w*tools?(_?(calls?|uses?|requests?|a?sync|by_?name|impl|inner|internal|directly|safely|parallel|sequential|stream|streaming|(with|and)\w+))*\s*[(=:<]
      |class\s\w*tools?_?(registry|manager|executor|runner|dispatch|router|collection|box|kit|set|runtime|engine)|tool_?(dispatch|router)\w*\s*[(=]
  - {holds: dispatchers, word: tool, line: 'tool[-_]?(calls?|uses?|name)\b|tool(call|use)\w*\)(:|\]|$)|(:|case)\s\w*tool(call|use|request|invocation)|[(\[]\w+(\.tool|\[.tool.\])[\]),]|(==|!=|case|\sin|\s=).{0,4}tools/call|tool\w*(\[[\w.?()]+\]|\.get\([\w.]+[,)]|\.find\(|(\.values\(\))?\sif\s\w+\.name\s==)', near: dispatch_syntax}
  - {holds: dispatchers, word: function, line: 'function_?(calls?|name)\b|call_arguments\.done|\[.function.\]\[.arguments|\.function\??\.arguments|available_?functions|(call|execute)_?function\b', near: dispatch_syntax}
  - {holds: dispatchers, word: computer_call, line: '(==|case)\s*.computer_call\W'}
  - {holds: dispatchers, word: "toolrequest]"}
  - {holds: dispatchers, word: func_call, line: '(execute|run|handle)_func_call\('}
  - {holds: dispatchers, word: "method", line: '(def|async)\s(run|execute)\((self,\s)?method\b', near: mentions_tools}
  - {holds: dispatchers, word: "(self, name", line: 'def\s\w*(exec|run|call|invoke|dispatch|handle)\w*\(self,\sname', near: mentions_tools, language: python}
  - {holds: dispatchers, word: "(name", line: '(def|function|async|^)\s*\w*(exec|run|call|invoke|dispatch|handle)\w*\(name\b.*[,{]', near: mentions_tools}
  - {holds: dispatchers, word: "  name: str", line: '^\s+name:\sstr(ing)?,$', near: opens_a_runner}
  - {holds: dispatchers, word: "\tname: str", line: '^\s+name:\sstr(ing)?,$', near: opens_a_runner}
  - {holds: dispatchers, word: ", name: str", line: ',\sname:\sstr(ing)?,\s(arg|param|input)', near: opens_a_runner}
  - {holds: dispatchers, word: ", name, ", line: '(exec|run|call|invoke|dispatch|handle)\w*\(\w+,\sname,\s\W*(arg|param|input|kwargs).*[{:]', near: mentions_tools}
  - {holds: dispatchers, word: ", tool: str", line: ',\stool:\sstr(ing)?,\s(arg|param|input)', near: opens_a_runner}
  - {holds: dispatchers, word: tool, line: '(def|function|async|^)\s*\w*(exec|run|call|invoke|dispatch|handle)\w*\((self,\s)?tool(_?(name|id))?\b.*,'}
  - {holds: dispatchers, word: "_actions[", line: '(available|known)_actions\[', near: dispatch_syntax}
  - {holds: dispatchers, word: "s[", line: '(function|action|handler|skill|abilitie)s\[\w', near: talks_to_a_model}
  - {holds: dispatchers, word: s.get(, line: '(function|action|handler|skill|abilitie)s\.get\(\w', near: talks_to_a_model}
  - {holds: dispatchers, word: " in self.", line: '^\s+for\s\w+\sin\s[\w.]*(tool|action|skill)s:', near: spreads_parameters, language: python}
  - {holds: dispatchers, word: " in enumerate(self.", line: '(tool|action|skill)s\):', near: spreads_parameters, language: python}
  - {holds: dispatchers, word: tool., line: '\btool\.(handler|func|fn|function|callable_?|a?run|a?execute|a?invoke|call)\(', near: reads_a_name}
  - {holds: dispatchers, word: call, line: '(exec|run|call|invoke|dispatch|handle)\w*\((\w+(:\s\w+)?,\s)*call\b.*[:{]$', near: mentions_tools}
  - {holds: dispatchers, word: _file, line: '(==|case)\s*(["'']|\w+\.)(write|create|edit)_file\b'}
  - {holds: dispatchers, word: 'click"', line: '(==|case)\s*.(left_)?click', near: beside_a_click}
  - {holds: dispatchers, word: "click'", line: '(==|case)\s*.(left_)?click', near: beside_a_click}
  - {holds: dispatchers, word: action_handlers, near: dispatch_syntax}
  - {holds: dispatchers, word: action, line: '(run|perform|execute|dispatch)_?actions?\b|class\s\w*action(registry|manager|executor|runner|dispatcher)'}
  - {holds: dispatchers, word: tool, line: '(approv|confirm|permission)\w*(\.\w+)?(\?\.)?\(', near: dispatch_syntax}
  - {holds: dispatchers, word: tool, line: '(execute|run|call|invoke|dispatch)_?tool(_?(call|use))?s?\(', near: check_syntax}
  - {holds: dispatchers, word: json., line: 'json\.(loads|parse)\(.{0,30}(resp|reply|content|text|match|raw|clean|output|answer)', near: reads_an_action}
  - {holds: dispatchers, word: json., line: 'json\.(loads|parse)\(', near: runs_with_parsed_arguments}
  - {holds: dispatchers, word: choices, line: 'choices\W{0,3}\[0\]\W{1,3}(get\W\W)?message'}
  - {holds: dispatchers, word: s.create(, line: '(completions|responses|messages)\.create\('}
  - {holds: dispatchers, word: s.parse(, line: '(completions|responses)\.parse\('}
  - {holds: dispatchers, word: messages.stream(}
  - {holds: dispatchers, word: streamtext(}
  - {holds: dispatchers, word: /chat, line: '/(chat/completions|api/chat)["''`]', near: sends_a_request}
  - {holds: dispatchers, word: /api/generate, near: sends_a_request}
  - {holds: dispatchers, word: /v1/messages, near: sends_a_request}
  - {holds: dispatchers, word: "execute(self, ", line: 'execute\(self,\s\w+_name\b', near: mentions_tools, language: python}
  - {holds: dispatchers, word: generate, line: 'generate_?(content|text)\(|ollama\.generate\(|client\.generate\((model=|$)'}
  - {holds: dispatchers, word: "llm.", line: 'llm\.a?completion\('}
  - {holds: dispatchers, word: invoke(, line: '=.*(llm|model|chain|with_structured_output)\w*(\([\w.]*\))?\.a?invoke\(|return\s.*(llm|model|chain)\.a?invoke\(|llm\.a?invoke\('}
  - {holds: dispatchers, word: agent.run_sync(}
  - {holds: dispatchers, word: '"prompt":', near: posts_to_a_model}
  - {holds: dispatchers, word: "'prompt':", near: posts_to_a_model}
  - {holds: dispatchers, word: '"messages":', near: posts_to_a_model}
  - {holds: dispatchers, word: "'messages':", near: posts_to_a_model}
  - {holds: dispatchers, word: .chat(, line: 'ollama\.chat\(|\.chat\((model=|$)'}
  - {holds: dispatchers, word: completion, line: 'completion\.create\(|=\s(await\s)?a?completion\(|\.chat_completion\('}
  - {holds: dispatchers, word: .execute, line: '=\s*\w+\.execute\b[^(]*(\.bind\(|$)', near: check_syntax}

# Methods and types of the two languages.

sets:
  validating_methods: model_validate model_validate_json model_construct parse_obj parse_raw
  # The methods of a task that run its function: with the arguments as they are given, or as a list and a map
  deferring_methods: delay remote submit spawn kiq __wrapped__
  scheduling_methods: apply_async
  resolving_methods: resolve get inject
  task_keys: run execute handler
  typed_members: deps context  # of a run's context, whose type is that context's parameter
  holder_types: ContextVar  # its `get` gives an object of its parameter's type
  generic_decorators: singledispatch singledispatchmethod
  copying_methods: model_copy copy
  injecting_calls: Depends
  sized_types: list dict set tuple str deque OrderedDict defaultdict UserList UserDict
  thread_classes: Thread Process
  parses_the_command_line: parse_args opts
  list_methods: slice copy sort reverse toSorted values filter
  iterating_methods: map flatMap forEach filter find findIndex some every reduce sort
  iterating_functions: each forOwn mapValues
  global_objects: globalThis global  # their members are the global variables
  built_in_objects: Object.prototype.
  environment_words: getenv environ env
  dumping_methods: model_dump dict _asdict
  splitting_methods: split rsplit partition rpartition
  renaming_methods: replace replaceAll removeprefix removesuffix slice substring rstrip lstrip normalize encode
  transparent_types: Optional Union Annotated Promise Awaitable Final ClassVar Readonly Partial Required NonNullable SkipValidation InstanceOf
  list_types: list List Array ReadonlyArray Sequence Iterable Iterator
  plain_types: str int float bool bytes string number boolean set Set tuple Tuple
  vague_types: Any any unknown object None Callable Function void dict Dict Mapping Record Map Literal Type type

patterns:
  a_schema: (^|_)schema(_(strict|partial|passthrough))?$
  checks_by_a_schema: ^(safe_)?(parse|validate)(_(async|sync|python|json))?$
  checks_safely: ^safe_
  runs_a_task: ^(run|execute|invoke|handler|(batch_)?trigger(_and_wait)?)$
  feeds_a_worker: ^(fastq|better_queue|async_(queue|cargo|priority_queue))_(\w+_)?(push|unshift)$
  takes_a_part: ^re_(compile_)?(search|match|findall|finditer|split)$  # of the text that it is given
  a_container: container|injector|module_ref
  requires_fields: ^(dataclass|define|frozen|base_model|named_tuple|struct)$

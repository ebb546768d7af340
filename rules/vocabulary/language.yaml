# Methods and types of the two languages.

sets:
  parses_the_command_line: parse_args
  list_methods: slice copy sort reverse toSorted values filter
  iterating_methods: map flatMap forEach filter find findIndex some every reduce sort
  built_in_objects: Object.prototype.
  dumping_methods: model_dump dict _asdict
  renaming_methods: replace replaceAll removeprefix removesuffix slice substring rstrip lstrip normalize encode
  transparent_types: Optional Union Annotated Promise Awaitable Final ClassVar Readonly Partial Required NonNullable
  list_types: list List Array ReadonlyArray Sequence Iterable Iterator
  plain_types: str int float bool bytes string number boolean set Set tuple Tuple
  vague_types: Any any unknown object None Callable Function void dict Dict Mapping Record Map Literal Type type

"""The shape of the YAML files. docs/frameworks.md explains each key.

A *pattern* is `package:Tail`: what a name refers to starts with the package and ends with the tail.
An *option* is a dotted path into a call's arguments, such as `tools`, `0.execute` or `middleware.*.interrupt_on`.
"""

from typing import Literal

from msgspec import Struct, field

from auditor.model import EffectKind

Names = tuple[str, ...]


class Spec(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, eq=False):
    pass


class CallSpec(Spec, frozen=True, kw_only=True, eq=False):
    calls: Names
    clue: str = ""  # for a common name: the call is looked for only in a file that holds this text


class ToolSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A call or decorator that declares a tool."""

    only_with: dict[str, str] = field(default_factory=dict)  # the texts that some of its options must have
    only_with_clue: bool = False  # in a file without the clue, the same call declares no tool
    handler: Names = ()
    name: Names = ()
    named: str = ""  # the name that the library gives it
    approval: Names = ()
    answered_by: Names = ()  # callbacks that answer the approval request in code
    checked_by: Names = ()  # callbacks that run before it and may stop it, which are a gate if they ask
    raises_to_deny: Names = ()  # any other exception of such a callback lets the call go ahead
    exempting: Names = ()  # keys of an approval map that only list what is not asked about
    effect: EffectKind | None = None  # a built-in tool, which has no handler to read
    unless: Names = ()  # options that make a built-in tool harmless
    off_if_false: Names = ()  # options that take the tool away
    members: dict[str, EffectKind] = field(default_factory=dict)  # the ready-made tools that it gives, by name
    chosen_in: Names = ()  # options that list the only members to give
    left_out_in: Names = ()
    enabled_by: Names = ()  # how the option may start that turns a member on or off, before the member's name
    opt_in: Names = ()  # the members that are off unless that option is set
    all_enabled_by: Names = ()
    remote: bool = False  # it stands for the tools of an MCP server, which cannot be seen
    asks_by_default: bool = False
    switch: str = ""  # the option that `--fix` adds, as it is written
    since: tuple[str, int] | None = None  # the package and first major version that honour `approval`
    fix: str = ""  # where the framework's usual fix does not apply
    older_fix: str = ""  # the fix for versions before that


class ClassSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A base class of tools."""

    methods: Names = ()
    listed_in: str = ""  # a member that names the methods that are tools


class DispatcherSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A call or decorator that installs the handler of every tool call."""

    handler: Names
    selected_by: Names = ()  # the first argument must be one of these


class GateSpec(Spec, frozen=True, kw_only=True, eq=False):
    """An option of an agent that puts approval before its tools."""

    option: str
    form: Literal["all", "map", "names", "except", "callback", "nodes", "rules", "waiver"]
    made_by: str = ""  # the option's value must come from a call of this name
    inside: Names = ()  # the options of that call which hold the setting
    exempt: str = ""  # the option that lists tools that are never asked about
    off: Names = ()  # options that hand the decision to something other than a person
    asks_always: str = ""  # a value under which nothing runs before a person has agreed
    overrides: bool = False  # replaces a tool's own approval option
    yields: bool = False  # a tool's own approval option replaces it
    needs: str = ""  # an entry of the map is dropped without this field
    wildcard: bool = False  # the map's entry `*` is for the tools that have none
    never_with: str = ""  # an entry of the map does not ask if a call of this name makes one of its options
    none_allows: bool = False  # a callback that returns nothing lets the call go ahead
    reads_calls: bool = False  # a callback counts only if it looks at the pending tool calls
    answered_by: Names = ()  # callbacks inside the value that give or read the answer
    since: tuple[str, int] | None = None  # the package and first major version that have the option
    predicate: Names = ()  # the options that hold a function which chooses the calls to ask about


class BuiltinTool(Spec, frozen=True, kw_only=True, eq=False):
    """A tool that an agent has by itself, or through one of its options."""

    name: str
    effect: EffectKind
    option: str = ""  # must be set
    made_by: Names = ()  # and must come from a call with one of these names
    unless: Names = ()  # options of that call that take the tool away
    or_in: Names = ()  # other places for such a call, as inside one that combines several
    operation: str = ""  # what a gate's rules call its use
    remote: bool = False  # it stands for tools that are not in the code
    fix: str = ""  # where the framework's usual fix does not apply


class ToolsetSpec(Spec, frozen=True, kw_only=True, eq=False):
    """A record that turns built-in tools on, with settings for all of them and for each. It is one site."""

    option: str
    type: str = ""  # how the record's `type` starts
    name: Names = ()  # the options that name it
    members: tuple[BuiltinTool, ...]  # the gravest first; one without a name stands for any
    defaults: str  # the record with the settings of all members
    entries: str  # the list or map with those of each
    approval: str  # the setting that makes it ask
    asks_by_default: bool = False


class SubagentSpec(Spec, frozen=True, kw_only=True, eq=False):
    """Records that each describe an agent to which work can be handed."""

    option: str
    inherits: Names  # the parent's options that hold unless the record sets them
    compiled: str  # the key of a ready-made agent, which inherits nothing
    tool: str  # the tool that hands the work over


class AgentSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A call that hands tools to a model."""

    tools: Names
    gates: tuple[GateSpec, ...] = ()
    builtins: tuple[BuiltinTool, ...] = ()
    toolsets: tuple[ToolsetSpec, ...] = ()
    subagents: SubagentSpec | None = None
    enters: Names = ()  # other agents that it runs or hands over to, with no gate of its own before them
    wraps: Names = ()  # the agent that it makes into a tool; the gates stand before that whole agent
    name: Names = ()  # the name of that tool
    hooks_in: Names = ()  # the options that list the hooks which are given per agent
    decorates: bool = False  # those hooks also stand before the tools that its own decorators declare
    registers: bool = False  # a base class: its gates also cover the methods that a subclass registers later
    curried: bool = False  # the call gives a function, and that is given the tools
    replaces: bool = False  # a run of the receiver, whose gates replace the receiver's where they are set
    part: bool = False  # only bundles tools for an agent that is made elsewhere


class HookSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A gate in front of every tool of the framework: an option, a callback, or a method of a subclass."""

    option: Names = ()
    inner: str = ""  # where the callbacks are inside the option's value
    selected_by: Names = ()  # the first argument must be one of these
    only_in: Names = ()  # the options of a decorator that list the tools which it is for
    per_agent: bool = False  # it stands only before the tools of an agent that is given it
    listed_as: str = ""  # the library's class of the object that holds it, if the agent is given that instead
    narrowed_by: str = ""  # the option beside them that limits them to some tools
    method: str = ""
    form: Literal["all", "callback"] = "callback"
    between: bool = False  # a step of a graph, which stands only before that graph's tools
    added_later: bool = False  # an agent may also get it after it is made
    optional: bool = False  # it counts only if some agent is given it, as libraries offer many
    reads_calls: bool = False  # it counts only if it looks at the pending tool calls
    none_allows: bool = False
    only_false_denies: bool = False
    only_raising_denies: bool = False  # what it returns is dropped
    gives_arguments: bool = False  # what it returns goes to the tool, so it denies by raising
    denies_by: str = ""  # the field that it must set to stop the call, unless it raises
    raises_to_deny: Names = ()  # any other exception lets the call go ahead


class GraphSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A call that builds a graph of steps, or a library's function that routes in one."""

    does: Literal["start", "node", "edge", "branch", "pause", "route"]
    name: Names = ()  # the node, or the one that the edge leaves
    given: Names = ()  # the node's step, the edge's target, or the function that chooses one
    names: Names = ()  # the map from what that function returns to the nodes
    before: Names = ()  # the options that list the nodes to pause at
    after: Names = ()
    leads_to: str = ""  # where a library's router sends tool calls


class AskSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A call that asks a person."""

    # A form is an object that holds the answer. If a cancellable question is dismissed, the result is true.
    answer: Literal["yes-no", "text", "form", "cancellable", "elicitation", "raises", "later"] = "yes-no"
    exactly: Literal["", "boolean", "line"] = ""  # it is never a word, or it still has its line end
    only_with: Names = ()  # options without which it only tells
    answered_in: Names = ()  # options that hold an answer, which is then taken in place of a person's
    or_a_protocol: bool = False  # it reads a stream, which in a server carries requests and not a person's words
    built_first: bool = False  # the call builds the question, and a method of that puts it
    made_first: bool = False  # the call only makes the function that asks
    buttons: Names = ()  # the options that hold the labels of a dialog
    gives: str = "label"  # of the button that is pressed; or `position`, or the field that holds that
    promise: bool = False  # its result must be awaited
    raises_with: Names = ()  # options under which a no raises
    selected_by: str = ""  # the call asks only if the `method` of its first argument is this
    pause: str = ""  # the exception that suspends the run, which a broad handler swallows
    resumed_by: str = ""  # the name of the call that carries the answer
    resumed_with: Names = ()  # and its option that holds it


class ReplySpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A call or attribute through which a repeated tool call reads the person's answer."""

    answer: Literal["yes-no", "elicitation", "content", "form"] = "yes-no"
    keyed: bool = False


class GrantSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A call that answers an approval request with yes."""

    within: Names = ()  # one of these words must be in the name of the receiver or of an argument
    given: Names = ()  # the options that hold the answer, which must be a constant yes


class ResponseSpec(Spec, frozen=True, kw_only=True, eq=False):
    """A record or call that is sent back as the answer to an approval request."""

    type: str = ""  # the record's `type`
    calls: Names = ()  # or the last names of the calls
    by_id: bool = False  # or it is `True`, in a comprehension that answers each request under its id
    after_pause: Names = ()  # `given` is nothing, which resumes a run that one of these options has paused
    pending: Names  # words by which code finds the requests
    given: str = ""  # the option that holds the answer, if it can be a no
    changes: str = ""  # the option that replaces the arguments of the tool call


class HostingSpec(Spec, frozen=True, kw_only=True, eq=False):
    """A record that runs another framework's server inside the agent, which then decides about its tools."""

    type: str
    option: str  # holds the server
    framework: str


class Binding(Spec, frozen=True, kw_only=True, eq=False):
    """One framework in one language."""

    fix: str = ""
    follow_up: str = ""
    tools: tuple[ToolSpec, ...] = ()
    classes: tuple[ClassSpec, ...] = ()
    dispatchers: tuple[DispatcherSpec, ...] = ()
    agents: tuple[AgentSpec, ...] = ()
    hooks: tuple[HookSpec, ...] = ()
    graphs: tuple[GraphSpec, ...] = ()
    asks: tuple[AskSpec, ...] = ()
    replies: tuple[ReplySpec, ...] = ()
    grants: tuple[GrantSpec, ...] = ()
    responses: tuple[ResponseSpec, ...] = ()
    hosts: tuple[HostingSpec, ...] = ()
    triggers: Names = ()  # words that are reason to parse a file, where "tool" is not in it
    module_spec: str = ""  # a module-level record whose name is that of a tool function beside it
    handler_slot: str = ""  # the key under which a server's table of handlers holds that of every tool call
    resolver: str = ""  # a parameter annotation whose function runs before the tool


class Framework(Spec, frozen=True, kw_only=True, eq=False):
    name: str
    title: str
    remote_host: bool = False  # its tools are run by a client that is not in the code
    asks_by_default: bool = False
    python: Binding | None = None
    typescript: Binding | None = None


class SinkSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A call with a known effect."""

    kind: EffectKind
    target: Names = ("0",)  # the options that say what it acts on; "self" is the receiver
    mode: Names = ()  # the options that hold a file mode, which must allow writing
    command: bool = False  # the arguments are a command line
    program: str = ""  # and lack their first word, which is this
    arity: int | None = None  # tells it from a namesake that takes another number of arguments
    minor: bool = False
    only_with: Names = ()  # options without which the call has no such effect
    idle_at_zero: Names = ()  # the option with whose value 0 it does nothing, as with a signal


class WriterSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """Methods of a service's client that change something, though lists and strings have methods of such names too."""


class BuiltinSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A library function that the analysis must see through."""

    acts: str
    option: Names = ("0",)


class Effects(Spec, frozen=True, kw_only=True, eq=False):
    sinks: tuple[SinkSpec, ...]
    writers: tuple[WriterSpec, ...]
    builtins: tuple[BuiltinSpec, ...]
    pure: frozenset[str]
    in_memory: frozenset[str]
    http_libraries: frozenset[str]
    reading_programs: frozenset[str]
    reading_flags: dict[str, Names]
    writing_programs: frozenset[str]
    writing_flags: dict[str, Names]
    interpreters: frozenset[str]
    launchers: frozenset[str]
    database_shells: frozenset[str]
    showing_flags: frozenset[str]
    inline_flags: frozenset[str]
    output_flags: frozenset[str]
    converters: frozenset[str]
    without_output_files: frozenset[str]
    running_subcommands: frozenset[str]
    kinds: dict[EffectKind, frozenset[str]]


class Switches(Spec, frozen=True, kw_only=True, eq=False):
    """Options that turn approvals off. Keys are patterns over a name's words, joined by spaces."""

    on: str
    modes: dict[str, Names] = field(default_factory=dict)
    own_flags: dict[str, Names] = field(default_factory=dict)
    allow_lists: str
    risky_builtins: Names
    deciders: str
    policy_subjects: str


class Trigger(Spec, frozen=True, kw_only=True, eq=False):
    """A reason to parse a file. All of it is in lower case."""

    holds: Literal["tools", "dispatchers", "switches"]
    word: str
    line: str = ""  # a regular expression for the line that has the word
    near: str = ""  # the name of a pattern that must also match close by
    language: Literal["", "python", "typescript"] = ""


class Vocabulary(Spec, frozen=True, kw_only=True, eq=False):
    sets: dict[str, str]
    patterns: dict[str, str]
    switches: Switches
    triggers: tuple[Trigger, ...]

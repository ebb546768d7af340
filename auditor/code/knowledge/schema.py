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


class ToolSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A call or decorator that declares a tool."""

    handler: Names = ()
    name: Names = ()
    approval: Names = ()
    answered_by: Names = ()  # callbacks that answer the approval request in code
    effect: EffectKind | None = None  # a built-in tool, which has no handler to read
    unless: Names = ()  # options that make a built-in tool harmless
    remote: bool = False  # it stands for the tools of an MCP server, which cannot be seen
    asks_by_default: bool = False
    switch: str = ""  # the option that `--fix` adds, as it is written
    since: tuple[str, int] | None = None  # the package and first major version that honour `approval`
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
    form: Literal["all", "map", "names", "except", "callback"]
    made_by: str = ""  # the option's value must come from a call of this name
    exempt: str = ""  # the option that lists tools that are never asked about
    off: Names = ()  # options that hand the decision to something other than a person
    asks_always: str = ""  # a value under which nothing runs before a person has agreed
    overrides: bool = False  # replaces a tool's own approval option
    yields: bool = False  # a tool's own approval option replaces it
    needs: str = ""  # an entry of the map is dropped without this field
    none_allows: bool = False  # a callback that returns nothing lets the call go ahead


class BuiltinTool(Spec, frozen=True, kw_only=True, eq=False):
    """A tool that an agent has by itself, if one of its options comes from a call with one of these names."""

    name: str
    effect: EffectKind
    option: str
    made_by: Names


class AgentSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A call that hands tools to a model."""

    tools: Names
    gates: tuple[GateSpec, ...] = ()
    builtins: tuple[BuiltinTool, ...] = ()
    subagents: str = ""  # records with tools of their own, which inherit the gates that they do not set
    part: bool = False  # only bundles tools for an agent that is made elsewhere


class HookSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A gate in front of every tool of the framework: an option, a callback, or a method of a subclass."""

    option: Names = ()
    inner: str = ""  # where the callbacks are inside the option's value
    narrowed_by: str = ""  # the option beside them that limits them to some tools
    method: str = ""
    form: Literal["all", "callback"] = "callback"
    between: bool = False  # a step of a graph: it counts only if it asks about the pending tool calls
    none_allows: bool = False
    raises_to_deny: Names = ()  # any other exception lets the call go ahead


class AskSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A call that asks a person."""

    answer: Literal["yes-no", "text", "elicitation", "raises", "later"] = "yes-no"
    promise: bool = False  # its result must be awaited
    pause: str = ""  # the exception that suspends the run, which a broad handler swallows


class ReplySpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A call or attribute through which a repeated tool call reads the person's answer."""

    answer: Literal["yes-no", "elicitation", "content", "form"] = "yes-no"
    keyed: bool = False


class GrantSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A call that answers an approval request with yes."""

    within: Names = ()  # one of these words must be in the name of the receiver or of an argument
    given: Names = ()  # the options that hold the answer, which must be a constant yes


class Binding(Spec, frozen=True, kw_only=True, eq=False):
    """One framework in one language."""

    fix: str = ""
    follow_up: str = ""
    tools: tuple[ToolSpec, ...] = ()
    classes: tuple[ClassSpec, ...] = ()
    dispatchers: tuple[DispatcherSpec, ...] = ()
    agents: tuple[AgentSpec, ...] = ()
    hooks: tuple[HookSpec, ...] = ()
    asks: tuple[AskSpec, ...] = ()
    replies: tuple[ReplySpec, ...] = ()
    grants: tuple[GrantSpec, ...] = ()
    triggers: Names = ()  # words that are reason to parse a file, where "tool" is not in it
    module_spec: str = ""  # a module-level record whose name is that of a tool function beside it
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
    minor: bool = False


class BuiltinSpec(CallSpec, frozen=True, kw_only=True, eq=False):
    """A library function that the analysis must see through."""

    acts: str
    option: Names = ("0",)


class Effects(Spec, frozen=True, kw_only=True, eq=False):
    sinks: tuple[SinkSpec, ...]
    builtins: tuple[BuiltinSpec, ...]
    pure: frozenset[str]
    http_libraries: frozenset[str]
    reading_programs: frozenset[str]
    writing_flags: dict[str, Names]
    interpreters: frozenset[str]
    launchers: frozenset[str]
    kinds: dict[EffectKind, frozenset[str]]


class Switches(Spec, frozen=True, kw_only=True, eq=False):
    """Options that turn approvals off. Keys are patterns over a name's words, joined by spaces."""

    on: str
    modes: dict[str, Names] = field(default_factory=dict)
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

"""What the analysis of one file establishes. Facts are plain data, so they can leave a worker and be linked."""

from enum import IntEnum, StrEnum

from msgspec import Struct, field

from auditor.code.searches import Search
from auditor.model import Confidence, Edit, Effect, Location, Notice, Suppression, Tier


class Outcome(StrEnum):
    """How a site's effect stands to a person's yes, worst first."""

    DENIAL_IGNORED = "denial-ignored"
    RUBBER_STAMP = "rubber-stamp"
    SWITCHED_OFF = "switched-off"
    WAY_ROUND = "way-round"
    UNASKED = "unasked"
    CHANGED = "changed"
    THIN = "thin"
    GUARDED = "guarded"
    NO_EFFECT = "no-effect"

    @property
    def order(self) -> int:
        return list(Outcome).index(self)

    @property
    def holds(self) -> bool:
        """A person's no prevents the effect."""
        return self in (Outcome.CHANGED, Outcome.THIN, Outcome.GUARDED)

    @property
    def open(self) -> bool:
        """The effect can happen without a yes."""
        return not self.holds and self is not Outcome.NO_EFFECT


class Gate(Struct, frozen=True):
    outcome: Outcome
    reason: str = ""  # a clause, such as "the answer is not used"
    at: Location | None = None
    fix: str = ""  # where the usual fix for the outcome would not help
    by_shape: bool = False  # it looks like a gate, and could not be followed
    by_policy: bool = False  # it asks unless a policy says otherwise, and what that says of this tool is not known
    off_by_default: bool = False  # no path comes to the question unless a setting is changed
    untried: bool = False  # at the default settings, the walk came to neither the question nor the effect
    asked_elsewhere: bool = False  # so the reason is the whole problem


class Fact(Struct, frozen=True, kw_only=True):
    key: str  # the same for every view of one site
    name: str
    framework: str
    location: Location
    spans: tuple[Location, ...]
    gate: Gate
    effect: Effect | None = None
    lost: tuple[Location, ...] = ()
    shape: str = ""  # a digest of the code that ignores layout and local names
    root: str = ""  # the function that the walk started from, for the parts of a dispatcher
    via: frozenset[str] = frozenset()  # the functions that it went through


class Rank(IntEnum):
    """How a tool came to light. The better view of one tool replaces the other."""

    FRAMEWORK = 0
    BRANCH = 1
    SHAPE = 2
    LISTED = 3
    PRESUMED = 4  # only its name or its class suggests it
    PLACED = 5  # only its name and its module suggest it
    DESCRIBED = 6  # no code for it was found
    REPLY = 7  # it is no tool, but a call that runs the text of the model's reply


class ToolFact(Fact, frozen=True, kw_only=True):
    handler: str  # the key of the function that does the work
    wrapped: tuple[str, ...] = ()  # if that is a wrapper, the keys of the functions inside it
    handles: frozenset[str]  # every key by which an agent or a table may refer to it
    rank: Rank  # of two views of one tool, the one with the lower rank is kept
    aliases: tuple[str, ...] = ()
    approval: Gate | None = None  # from the framework's own option
    flags: dict[str, bool] = field(default_factory=dict)  # what the tool says about its own risk
    ratings: frozenset[str] = frozenset()  # its risk or kind in the app's own terms, such as "risk is low"
    claims_read_only: bool = False
    declares_destructive: bool = False
    edit: Edit | None = None
    remote: bool = False
    presumed_in: Location | None = None  # the class, module or function, if nothing declares it as a tool
    by_place: bool = (
        False  # its folder suggests it, which says nothing if other tools are declared there, or many anywhere
    )


class DispatchFact(Fact, frozen=True, kw_only=True):
    entry: Location  # the first step of the walk
    table: frozenset[str] = frozenset()
    closed: bool = False  # it runs no tool but those in that table
    presumed: bool = False  # no lookup was seen, only a call that is named for running something
    extensible: bool = False  # those who use the package add tools of their own
    forwards: str = ""  # the unseen method that it hands the call to
    remote: bool = False  # its tools are on an MCP server
    to_a_library: bool = False  # that method is a library's
    caller: str = ""  # the name of the function that the walk started from
    detour: bool = False  # this is only another way into a dispatcher
    fed_by_model: bool = False  # the walk began where the model's calls arrive, not in a function that others call
    names: frozenset[str] = frozenset()  # the names of the functions on the way
    asks_about: dict[str, bool] = field(default_factory=dict)  # by tool name; "" stands for the others
    holds_back: dict[str, bool] = field(default_factory=dict)  # the same, for a check that is known only by its name
    rated: frozenset[str] = frozenset()  # the tools that it asks about only if their arguments look dangerous
    by_rating: dict[str, bool] = field(default_factory=dict)  # whether it asks, for the ratings that settle that
    opt_in: str = ""  # the flag that a tool must set to be asked about
    reads_flag: bool = False  # a function on the way looks at an approval flag
    consults: frozenset[str] = frozenset()  # the words in the conditions under which it does not ask


class Wiring(Struct, frozen=True, kw_only=True):
    """A tool is handed to an agent. An agent, in turn, may be handed to whatever runs it."""

    handle: str
    framework: str
    gate: Gate
    alias: str = ""
    agent: str = ""  # the handle of the agent that gets it
    intrinsic: bool = False  # the gate travels with the tool, to whichever agent
    overrides: bool = False
    yields: bool = False
    hooks: frozenset[str] | None = None  # the keys of the agent's middleware, if all of it is known
    graph: str = ""  # the hand-built graph that has it in a node


class Hook(Struct, frozen=True):
    """A gate before every tool of a framework."""

    framework: str
    gate: Gate
    path: str
    in_graph: bool = False
    only: frozenset[str] = frozenset()  # the tools that it asks about, if not all
    key: str = ""  # set if it stands only before the tools of an agent that is given it
    graph: str = ""  # the graph that it is a part of, if that is known
    added_later: bool = False  # if no agent lists it, any may have been given it in another way
    optional: bool = False  # if no agent lists it, it is only on offer


class Checkpoint(Struct, frozen=True):
    """A function that holds a tool call for approval, in a way that is known only by its shape."""

    key: str
    path: str
    gate: Gate
    onward: frozenset[str]  # the names of the calls by which it then runs the tool
    behind: frozenset[str]  # the keys of the helpers that it calls after the check
    by_flag: bool  # it holds only the tools that opt in, by a flag, a setting or their server


class Preapproval(Struct, frozen=True):
    """Tools that a framework which asks by default is told not to ask about."""

    framework: str
    patterns: tuple[str, ...]
    at: Location


class Hosting(Struct, frozen=True):
    """The tools that a function declares for one framework are run by an agent of another."""

    guest: str
    host: str
    factory: Location


class Amendment(Struct, frozen=True):
    """Code answers an approval request with arguments other than those that the person saw."""

    framework: str
    names: frozenset[str]  # the tools that it does so for; none stands for all
    gate: Gate
    path: str


class SwitchFact(Struct, frozen=True, kw_only=True):
    name: str
    location: Location
    spans: tuple[Location, ...]
    message: str
    fix: str
    framework: str = ""
    flow: tuple[Location, ...] = ()
    tier: Tier = Tier.SPRINT
    tier_reason: str = ""
    confidence: Confidence = Confidence.HIGH
    ignores_a_no: bool = False  # a person is asked, to no effect


class FileFacts(Struct, kw_only=True):
    tools: list[ToolFact] = []
    dispatches: list[DispatchFact] = []
    wirings: list[Wiring] = []
    dormant: list[str] = []  # the agents that are made only if a setting is changed
    hooks: list[Hook] = []
    checkpoints: list[Checkpoint] = []
    preapprovals: list[Preapproval] = []
    hostings: list[Hosting] = []
    amendments: list[Amendment] = []
    switches: list[SwitchFact] = []
    suppressions: list[Suppression] = []
    skipped: list[Notice] = []
    failures: list[Notice] = []
    warnings: list[Notice] = []
    unlisted: list[Location] = []  # where a framework is given tools whose code was not found
    model_calls: list[Location] = []  # in a program that could act on the replies
    read: frozenset[str] = frozenset()  # the files that these facts rest on
    searched: frozenset[Search] = frozenset()  # what would change them, if another file came to hold it

"""The state of one walk through a function, and what the walk observes.

A gate is judged by walking the same code under different assumptions about the person, called worlds.
"""

from __future__ import annotations

from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING

from msgspec import Struct, field

from auditor.code.flow.values import Func, Picked, Place, Value
from auditor.code.syntax import ir
from auditor.model import Basis, EffectKind

if TYPE_CHECKING:
    from auditor.code.flow.scope import Scope

MAX_DEPTH = 12  # calls followed from a tool
THOROUGH_STEPS = 2_000  # after this many statements, only calls near the tool are followed
MAX_STEPS = 20_000
SETUP_DEPTH = 5  # calls followed for a value that set-up code computes
SETUP_STEPS = 250
Trail = tuple[Place, ...]


class World(Enum):
    OPEN = "open"  # any answer and any configuration: finds every effect and every question
    UNASKED = "unasked"  # a path ends at its first question: what is still reached needs no yes
    REFUSED = "refused"  # the person says no
    BROKEN = "broken"  # asking fails with an exception


class Supposing(Enum):
    """What else one walk takes for granted, to see whether a question is still reached."""

    NOTHING = auto()
    DEFAULTS = auto()  # a switch that the app leaves alone has its default, and other settings have any value
    ORDINARY_CALL = auto()  # the model's arguments match none of the code's patterns
    NO_TERMINAL = auto()
    CLAIMED_YES = auto()  # the model sets an argument such as `confirmed`


class Strength(IntEnum):
    """How sure it is that a call changes something that matters."""

    UNSEEN = 0  # a call that could do anything
    WEAK = 1
    LIKELY = 2
    CERTAIN = 3


class Dead(Exception):
    """The path being followed goes no further."""


class Exhausted(Exception):
    """The work allowed for one walk is used up."""


class Ask(Struct, eq=False):
    what: str
    trail: Trail
    shown: int  # the inputs that the person sees
    form: str


class Hit(Struct, eq=False):
    """A call that may have an effect."""

    kind: EffectKind
    basis: Basis
    strength: Strength
    what: str
    irreversible: bool = False
    taint: int = 0
    program: str = ""  # of a command line
    fixed: bool = False  # the model has no say in which file it touches
    trail: Trail = ()
    asked: Ask | None = None
    in_passing: bool = False  # the helpers on the way are named as reading or housekeeping
    on_library: bool = False  # it is a method of something that a library made
    ordered: bool = False  # in a branch that the model picks by a writing verb, such as `action == "delete"`
    case: Place | None = None  # the test by which a word of the model's reply leads to it
    unapproved: bool = False  # it acts on a reply that came after the last question
    cut: bool = False  # it stands for a helper that was not followed
    excused: bool = False  # on a path that the gate's own policy lets through
    picked: Picked | None = None  # set when this runs a table entry
    forwards: str = ""  # set when this hands the tool call to a method that could not be followed


class Addition(Struct, eq=False):
    """An item is put into a list, or into a map under a key that is not known."""

    holder: Value
    item: Value
    asked: bool
    excused: bool = False


class Premises(Struct, eq=False):
    """What every walk through one dispatcher takes for granted, where the tool's name cannot be followed to its use."""

    streamed: bool = False  # the function that the walk starts from joins the pieces of tool calls
    by_loop_name: bool = False  # a loop over `tool_calls` gets the model's calls, however that list was made
    scouts_first: bool = False  # helpers that have nothing to do with the call are passed over until its name is tested
    table: str = ""  # the name of one more table of tools
    any_method: bool = False  # a method of the tool that is given the arguments runs it, whatever its name
    action_field: str = ""  # parsed JSON is the model's call, and this field of it names the tool
    keys: frozenset[str] = frozenset()  # the variables that hold the tool's name, wherever that comes from
    runs_within: Place | None = None  # here, a call that is named for running something runs the tool that it is given
    relays: frozenset[ir.Node] = frozenset()  # the calls by which a proxy passes the tool call on
    subjects: frozenset[ir.Node] = frozenset()  # the expressions that hold the tool's name where it is compared


class Run(Struct, eq=False):
    world: World = World.OPEN
    epoch: int = 0  # objects made in another epoch are shared, so they are not changed; 0 is the program's set-up
    refusal: str = "decline"
    foreign: bool = False  # set-up of a file other than the one being analysed
    steps: int = 0
    cut_short: bool = False
    title: str = ""  # the tool's name
    subject: tuple[str, ...] = ()  # the words of the tool's name, which are its job and not a side task
    core: ir.Function | None = None  # the tool's own function, inside any wrappers
    declares: bool = False  # it declares a tool, as a factory does
    pruned: bool = False  # a branch was left out because its condition was known
    unpruned: bool = False  # no branch is left out
    thorough: bool = False  # the limit on work hid any effect, so this walk may spend more
    hurried: bool = False  # a helper was left out to save work
    promised: bool = False  # the last call gave a promise of its result
    settled: bool = False  # an effect has been found, so little more work is worth doing
    acts: bool = False  # its description or a flag says that the tool changes something
    reading: bool = False  # the tool says that it only reads, which only a plain effect could disprove
    scouting: bool = False  # only the way of a tool call matters, not what else the code does
    passed_over: set[Trail] = set()
    results: dict[object, Value] = {}
    stack: list[Scope] = []
    here: Place | None = None
    decorating: Value | None = None
    building: Value | None = None  # the instance whose constructor this run follows
    asked: Ask | None = None
    raised: list[tuple[Value, Ask | None]] = []
    asks: list[Ask] = []
    passed_on: int = 0  # how often a handler has raised after an error, which is no refusal
    kept_answers: dict[tuple[str, str], Value] = {}  # by the unknown object and the field that they are stored in
    queued: Value | None = None  # the item that the worker being followed takes from its queue
    announced: bool = False  # a request for approval has been sent, so what is waited for next is its answer
    hits: list[Hit] = []
    additions: list[Addition] = []
    lost: list[tuple[Place, str]] = []
    entered: dict[ir.Function, Func] = {}
    watched: ir.Node | None = None  # a call, an object, or an assignment of a yes
    reached: list[Ask | None] = []  # the question before each time that it was evaluated
    staged: int = 0  # the inputs that were written to a temporary file
    printed: int = 0  # the inputs that were shown before any question
    changed: Place | None = None
    rubber_stamp: Place | None = None  # a function that is named as a question and always says yes
    policies: list[Value] = []  # conditions under which the gate chose not to ask
    untried: bool = False  # at the default settings, no question was reached
    dispatching: bool = False
    premises: Premises = field(default_factory=Premises)
    serves: bool = False  # the walk starts from a server's handler of tool calls
    replies: frozenset[ir.Node] = frozenset()  # the calls or reads that give a model's reply, which is then the input
    replied: int = 0  # how many such calls have been made
    unapproved: int = 0  # the inputs that stand for the replies which came after the last question
    words: frozenset[str] = frozenset()  # those by which the reply picks a branch
    word: str = ""  # the one that it is assumed to hold
    has_table: bool = False  # whatever is looked up in a table of tools is the tool that the model named
    gave_arguments: bool = False  # to a method of that tool whose name does not say that it runs it
    prelude: tuple[Place, ...] = ()  # the parts of a chat loop that come before the model's reply
    lenient: bool = False  # the code serves many tools, so it may well choose which ones to ask about
    distrusts_ratings: bool = False  # but not by how dangerous the arguments look
    supposing: Supposing = Supposing.NOTHING
    unmatched: bool = False  # a test has been decided for an ordinary call
    name_given: bool = False  # the tool's name is a parameter, so no field is taken for it
    calls: set[str] = set()  # the objects of which a field has named the tool
    tool_name: str | None = None  # the name that the model is assumed to have called
    branches: dict[str, tuple[Place, Place | None]] = {}  # the test, and the name's source
    tests: list[Place] = []  # those that the assumed name has passed
    listed_names: set[str] = set()
    groups: dict[str, Place] = {}  # where a name is looked for in a list or map that is written elsewhere
    name_patterns: set[str] = set()  # wildcards for the tests of a part of the name
    by_patterns: bool = False  # such tests are decided for the assumed name
    ratings_read: set[str] = set()  # the members of the selected tool that rate it, such as `risk`
    assumed: dict[str, Value] = {}  # what such a member is taken to be
    consulted: bool = False  # for that name, a call about approval gave something other than a plain False
    matches: int = 0
    comparisons: int = 0  # of the tool's name with anything
    unseen_calls: int = 0  # of code that could do anything, such as asking a person
    requests: int = 0  # those of them that only post a message

    @property
    def setup(self) -> bool:
        return self.epoch == 0

    @property
    def ordinary(self) -> bool:
        return self.supposing is Supposing.ORDINARY_CALL

    @property
    def job(self) -> str:
        """The name of the tool that is followed, unless that says it only reads."""
        return "" if self.reading else self.title or self.tool_name or ""

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise Exhausted

    def trail(self) -> Trail:
        """The calls that lead to the current one, outermost first."""
        places = [frame.called_from for frame in self.stack if frame.called_from is not None]
        return (*places, self.here) if self.here else tuple(places)

    def record(self, hit: Hit) -> None:
        hit.trail, hit.asked, hit.unapproved = self.trail(), self.asked, bool(hit.taint & self.unapproved)
        self.hits.append(hit)
        self.settled = self.settled or (hit.strength is Strength.CERTAIN and not self.asks and self.world is World.OPEN)

    def throw(self, exception: Value) -> Dead:
        self.raised.append((exception, self.asked))
        return Dead()

    def catch(self, since: int) -> Value:
        """Drops what was raised after the first `since`, and goes on from the last of it, which is returned."""
        exception, self.asked = self.raised[-1]
        del self.raised[since:]
        return exception

    def lose_track(self, why: str) -> None:
        if self.here is not None and len(self.lost) < 50:
            self.lost.append((self.here, why))

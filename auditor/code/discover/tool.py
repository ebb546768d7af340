"""A tool as it is declared."""

from __future__ import annotations

from dataclasses import dataclass, field

from auditor.code.discover.by_rating import rating
from auditor.code.discover.examine import key_of
from auditor.code.discover.inputs import core_of, wrapped_functions
from auditor.code.facts import Gate, Rank
from auditor.code.flow.texts import unescaped
from auditor.code.flow.values import (
    HOLE,
    Args,
    Const,
    Declared,
    Func,
    Opaque,
    Place,
    Record,
    Seq,
    Value,
    is_none,
    options,
    string,
    text_of,
)
from auditor.code.knowledge.catalog import HOME_MADE, frameworks
from auditor.code.knowledge.words import group, says, snake, verb
from auditor.model import Edit, EffectKind


@dataclass(slots=True, eq=False)
class Tool:
    name: str
    anchor: Place
    handler: Value | None
    rank: Rank
    framework: str = HOME_MADE
    declaration: Place | None = None
    entry: Place | None = None  # the row of a table that holds its name
    core: Func | None = None
    description: str = ""
    flags: dict[str, bool] = field(default_factory=dict)
    ratings: dict[str, str] = field(default_factory=dict)  # by the member that gives them
    approval: Gate | None = None
    builtin: EffectKind | None = None
    edit: Edit | None = None
    handles: set[str] = field(default_factory=set)
    aliases: list[str] = field(default_factory=list)
    wraps: list[str] = field(default_factory=list)  # the keys of the tools that its factory was given
    generic: bool = False  # it depends on who calls the function that declares it
    adapter: bool = False  # it offers whichever action it is made with, under that one's name
    complete: bool = False  # its name and handler do not
    remote: bool = False  # it stands for the tools of a server that is not in the code
    unread: str = ""  # the name under which it is imported from a library
    asks_if_dangerous: bool = False  # its approval option goes by how the arguments look
    doubtful: bool = False  # nothing but an effect would speak for its being a tool
    stands_alone: bool = False  # it takes what a model can give, and nothing in its package calls it
    takes_a_context: bool = False  # of a type that a framework gives only to its tools
    direct: bool = False  # the declaration is a statement of its own, for this tool alone

    def __post_init__(self) -> None:
        self.core = self.core or (core_of(self.handler) if self.handler else None)
        if self.core is not None and (factory := self.core.scope.function) is not None:
            given = [self.core.scope.variables.get(param.name) for param in factory.params]
            self.wraps = [inner.key for inner in given if type(inner) is Declared]

    @property
    def key(self) -> str:
        return f"{key_of(self.anchor)}:{self.name}"

    @property
    def handler_key(self) -> str:
        return key_of(self.core.place) if self.core else self.key

    @property
    def wrapped_keys(self) -> tuple[str, ...]:
        """What tells it from other tools whose handlers the same wrapper made."""
        return tuple(key_of(inner.place) for inner in wrapped_functions(self.core)) if self.core else ()

    @property
    def asks(self) -> bool:
        """By an option of its own."""
        return self.approval is not None and self.approval.outcome.holds

    @property
    def claims_read_only(self) -> bool:
        return any(value for flag, value in self.flags.items() if says(flag, "read_only_flag"))

    @property
    def declares_a_change(self) -> bool:
        said = any(on for flag, on in self.flags.items() if says(flag, "changing_flag"))
        rated = not self.claims_read_only and any(says(text, "rated_as_a_change") for text in self.ratings.values())
        return said or rated or self.flags.get("read_only_hint") is False

    @property
    def stores_for_a_host(self) -> bool:
        """A server's memories are no scratch space of the agent's, and nor is a list that it warns about."""
        writes = frameworks()[self.framework].remote_host and verb(self.name) in group("write_verbs")
        return writes and not self.claims_read_only and (self.declares_a_change or says(self.name, "lasting_memory"))

    def describe(self, source: Value | Args, depth: int = 3) -> None:
        """Take the description and what the tool says about its own risk from its options."""
        if isinstance(source, Opaque):
            source = source.args or Args([])
        fields = source.keywords if isinstance(source, Args) else source.fields if type(source) is Record else {}
        for key, value in fields.items():
            self.take(key, value, depth)
        for value in source.positional if isinstance(source, Args) and depth else ():
            if type(value) is Const and " " in (text := text_of(value)):
                self.description = self.description or text
            else:
                self.describe(value, depth - 1)

    def take(self, key: str, value: Value, depth: int = 2) -> None:
        if key == "description" or key in group("tool_description_keys"):
            written = next((option for option in options(value) if string(option)), value)  # before any rewriting
            self.description = self.description or unescaped(text_of(written).strip(HOLE))
        elif type(value) is Const and type(value.value) is bool and says(key, "risk_flag"):
            self.flags.setdefault(snake(key), value.value)
        elif key in group("tagging_keys"):
            tags = (string(tag) or "" for tag in (value.items if type(value) is Seq else ()))
            self.flags |= {"is_write": True} if any(says(tag, "tagged_as_a_change") for tag in tags) else {}
        elif says(key, "rates_a_tool") and (rated := rating(key, value)):
            self.ratings.setdefault(key, rated)
        elif depth and says(key, "metadata"):
            self._take_metadata([option for option in options(value) if not is_none(option)], depth - 1)

    def _take_metadata(self, choices: list[Value], depth: int) -> None:
        """Where it may get any of several, as from a table of all tools, each must say that it only reads."""
        read = [Tool(self.name, self.anchor, None, self.rank) for _ in choices]
        for blank, choice in zip(read, choices, strict=True):
            blank.describe(choice, depth)
        self.ratings = (read[0].ratings if len(read) == 1 else {}) | self.ratings
        agreed = all(one.claims_read_only for one in read)
        for one in read[:2]:
            self.description = self.description or one.description
            for flag, on in one.flags.items():
                if agreed or not (on and says(flag, "read_only_flag")):
                    self.flags.setdefault(flag, on)

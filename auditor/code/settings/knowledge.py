"""The typed form of `rules/settings.yaml`, which explains the fields."""

from functools import cache
from typing import Literal

from msgspec import Struct, convert

from auditor.data import data_path, load_yaml
from auditor.model import Confidence, EffectKind, Tier


class _Strict(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Grant(_Strict, frozen=True):
    effect: EffectKind
    tier: Tier
    lets: str
    because: str
    confidence: Confidence = Confidence.HIGH


class Variation(_Strict, frozen=True):
    names: tuple[str, ...]
    values: dict[str, str]


class Switch(_Strict, frozen=True):
    fix: str
    key: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    grant: str | None = None
    values: dict[str, str] | None = None
    list: Literal["rules", "tools", "server-tools", "commands"] | None = None
    varies: Variation | None = None
    denied_by: tuple[str, ...] = ()
    ignored_in: str | None = None
    distinctive: bool = False
    subcommands: tuple[str, ...] = ()


class Agent(_Strict, frozen=True):
    """One kind of settings file, or one program."""

    agent: str
    switches: tuple[Switch, ...]
    confidence: Confidence = Confidence.HIGH
    clue: str = ""
    names: tuple[str, ...] = ()
    idle: tuple[str, ...] = ()
    overrides: tuple[str, ...] = ()


class Launchers(_Strict, frozen=True):
    of_words: frozenset[str]
    of_lines: frozenset[str]
    stop_at: frozenset[str]


class ActionInput(_Strict, frozen=True):
    name: str
    command: str
    action: str = ""
    one_word: bool = False


class Workflows(_Strict, frozen=True):
    script_keys: frozenset[str]
    variable_keys: tuple[str, ...]
    inputs: tuple[ActionInput, ...]


class AllowLists(_Strict, frozen=True):
    exact_shell_tools: frozenset[str]
    prefix_shell_tools: frozenset[str]
    edit_tools: frozenset[str]
    interpreters: frozenset[str]
    risky_commands: tuple[str, ...]
    read_verbs: frozenset[str]
    write_verbs: frozenset[str]
    grave_verbs: frozenset[str]


class Knowledge(_Strict, frozen=True):
    grants: dict[str, Grant]
    files: dict[str, Agent]
    programs: dict[str, Agent]
    launchers: Launchers
    workflows: Workflows
    allow_lists: AllowLists

    def mentions_agent(self, text: str) -> bool:
        """False if the text cannot hold a command that switches approvals off."""
        for program in self.programs.values():
            flags = (flag for switch in program.switches if switch.distinctive for flag in switch.flags)
            if any(word in text for word in (*program.names, *flags)):
                return True
        return False


@cache
def knowledge() -> Knowledge:
    return convert(load_yaml(data_path("rules", "settings.yaml")), Knowledge)

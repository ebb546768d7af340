"""A setting about approval that is read by its name, with its default beside it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow import namesakes
from auditor.code.flow.values import Args, Const, Opaque, Value, first_of, soften
from auditor.code.knowledge.words import group, ordered, says

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine


def read(m: Machine, getter: str, args: Args) -> Value | None:
    """What `env_flag("CONFIRM", False)` gives unless someone sets it. A table of the package's defaults comes first."""
    if not says(getter, "reads_a_setting") or args.taint:
        return None
    default = first_of(args, ordered("default_options"))
    if type(default) is not Const or type(default.value) is not bool:
        return None
    keys = [_key(value) for value in args.values if value is not default]
    if not keys or not names_a_switch(keys[-1]):
        return None
    return namesakes.default(m, keys[-1].rpartition(".")[2]) or soften(default, keys[-1])


def converted(function: str, given: Value) -> Const | None:
    """`int("0")` or `strtobool("no")`, of the text that a setting has by default."""
    if function not in group("converting_calls") or type(given) is not Const or not names_a_switch(given.soft):
        return None
    text = str(given.value)
    return Const(int(text) if text.isdecimal() else says(text, "true_text"), given.soft)


def is_a_switch(value: Value, or_enabling: bool = False) -> bool:
    """A field such as `confirmTools` of some data that is not the model's."""
    if type(value) is not Opaque or value.taint or value.args is not None:
        return False
    return names_a_switch(value.last) or (or_enabling and says(value.last, "enables"))


def names_a_switch(name: str) -> bool:
    return says(name, "approval_setting") and not says(name, "names_an_answer")


def _key(given: Value) -> str:
    """A name, or the environment variable of that name, which is not set."""
    if type(given) is not Const:
        return ""
    if given.value is None:
        return given.soft
    return given.value if isinstance(given.value, str) and not given.soft else ""

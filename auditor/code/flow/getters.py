"""A setting about approval that is read by its name, with its default beside it, or from the command line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow import namesakes
from auditor.code.flow.values import Args, Const, Opaque, Value, first_of, soften, string
from auditor.code.knowledge.words import group, ordered, says

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine


def read(m: Machine, getter: str, args: Args) -> Value | None:
    """What `env_flag("CONFIRM", False)` gives unless someone sets it. A table of the package's defaults comes first."""
    if len(args.values) < 2 or args.taint or not says(getter, "reads_a_setting"):
        return None
    default = first_of(args, ordered("default_options"))
    if type(default) is not Const or type(default.value) is not bool:
        return None
    keys = [_key(value) for value in args.positional if value is not default]
    if not keys or not _names_a_switch(keys[-1]):
        return None
    return namesakes.default(m, keys[-1].rpartition(".")[2]) or soften(default, keys[-1])


def converted(function: str, given: Value) -> Const | None:
    """`int("0")` or `strtobool("no")`, of the text that a setting has by default."""
    if function not in group("converting_calls") or type(given) is not Const or not _names_a_switch(given.soft):
        return None
    text = str(given.value)
    return Const(int(text) if text.isdecimal() else says(text, "true_text"), given.soft)


def on_the_command_line(holder: Value, word: Value) -> Const | None:
    """Whether the program's arguments hold a switch, which by default they do not."""
    flag = string(word) or ""
    is_argv = type(holder) is Opaque and says(holder.name, "own_arguments")
    return Const(False, flag[2:]) if is_argv and flag.startswith("--") and _names_a_switch(flag[2:]) else None


def is_a_switch(value: Value) -> bool:
    """A field such as `confirmTools` of some data that is not the model's."""
    return type(value) is Opaque and not value.taint and value.args is None and _names_a_switch(value.last)


def _names_a_switch(name: str) -> bool:
    return says(name, "approval_setting") and not says(name, "names_an_answer")


def _key(given: Value) -> str:
    """A name, or the environment variable of that name, which is not set."""
    if type(given) is not Const:
        return ""
    return given.value if isinstance(given.value, str) and not given.soft else given.soft * (given.value is None)

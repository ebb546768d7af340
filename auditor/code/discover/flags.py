"""Judges the flags on the command line of an agent that the code starts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from auditor.code.discover.switch_context import fallback, name_of, unit_of, value_at
from auditor.code.discover.switch_facts import Verdict, bypass_fact, switch_fact
from auditor.code.discover.visits import Path
from auditor.code.facts import SwitchFact
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import string
from auditor.code.knowledge.schema import Names
from auditor.code.knowledge.words import byte_pattern, group, ordered, says, vocabulary
from auditor.code.modules import Module
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.settings.bypass import Bypass

_MAX_PLACES = 200
_MAX_COMMAND = 4_000  # bytes
_NEAR = 2_000  # bytes
_CONTINUES = ("+", "%", "?", "or", "??", "and")  # operators whose result holds an operand


def flag_places(module: Module) -> Iterator[Path]:
    """The strings that hold a flag, and the uses of a constant that is nothing but one. Telling flags come first."""
    text = module.source.text
    common = (
        found for found in byte_pattern("common_flag_bytes").finditer(text) if _agents_near(module, found.start())
    )
    for found in islice(chain(byte_pattern("flag_bytes").finditer(text), common), _MAX_PLACES):
        path = module.path_to(*found.span("flag"))
        if len(path) < 2 or not isinstance(path[-1], ir.Lit | ir.Template):
            continue
        holder = path[-2]
        if type(holder) is not ir.Assign or type(holder.target) is not ir.Name or not _is_bare(path[-1]):
            yield path
            continue
        for use in islice(re.finditer(re.escape(holder.target.id.encode()) + rb"\b", text), _MAX_PLACES):
            path = module.path_to(*use.span())
            if len(path) > 1 and path[-1].start == use.start() and type(path[-1]) is ir.Name:
                yield path


def judge_flag(m: Machine, path: Path) -> SwitchFact | None:
    node = path[-1]
    text = _word(m, path, node) or ""
    words = _arguments(path) if len(text.partition("=")[0].split()) == 1 else []
    found = _in_arguments(m, path, text, words) if words else None
    if found is None and type(node) is not ir.Name and _is_command(path, text):
        found = _in_command(text)
    if found is not None:
        return bypass_fact(m.entry, node, unit_of(path), found)
    prompts = says(text, "approving_flag") and any(says(_word(m, path, word) or "", "prompt_flag") for word in words)
    if not (words and text.startswith("--") and (prompts or says(text, "plain_bypass_flag"))):
        return None
    verdict = Verdict(text, f"`{text}` tells the program that is started here not to ask")
    return switch_fact(m, node, unit_of(path), verdict, soft=True)


def _is_bare(node: ir.Node) -> bool:
    return type(node) is ir.Lit and re.fullmatch(r"--[\w-]+", str(node.value)) is not None


def _word(m: Machine, path: Path, node: ir.Node) -> str | None:
    """The text of a string, with a shell's variable for each part that is not known."""
    if type(node) is ir.Lit:
        return str(node.value)
    if type(node) is ir.Template:
        return "".join(part if isinstance(part, str) else _word(m, path, part) or "${_}" for part in node.parts)
    if type(node) is ir.Name and says(node.id, "holds_mode"):
        return None  # reported where it is set
    if not isinstance(node, ir.Name | ir.Attr | ir.Op | ir.Call):
        return None
    return string(value_at(m, path, node)) or _laxer(m, path, node) or string(value_at(m, path, fallback(node)))


def _laxer(m: Machine, path: Path, node: ir.Node) -> str | None:
    """The first value of `writes ? "acceptEdits" : "plan"`, unless the condition is a person's choice."""
    function = next((part for part in reversed(path) if type(part) is ir.Function), None)
    bound = m.entry.bindings(function).bound.get(node.id, ()) if type(node) is ir.Name else ()
    match bound[0].value if len(bound) == 1 and type(bound[0]) is ir.Assign else node:
        case ir.Op(op="?", operands=[test, ir.Lit(value=str(first)), ir.Lit(value=str(other))]):
            return first if says(other, "mode_for_reading") and not says(m.entry.text(test), "opt_in_test") else None
    return None


def _arguments(path: Path) -> list[ir.Node]:
    """The words of the argument vector that a word is part of; none if it is only looked for or described."""
    holder = receiver_of(path)
    path = path[: path.index(holder) + 2] if holder else path
    if type(holder) is ir.Call:
        return holder.args if says(ir.last_name(holder), "builds_command") else []
    if type(holder) is ir.Entry:
        return [path[-1]] if says(name_of(holder), "holds_command") else []
    if type(holder) is not ir.Arr:
        return []
    outer = receiver_of(path[:-1])
    if isinstance(outer, ir.Op | ir.Loop | ir.Comprehension | ir.Attr):
        return []
    return [] if outer is not None and says(name_of(outer), "flag_list") else holder.items


def _continues(holder: ir.Node, node: ir.Node) -> bool:
    """What the node gives is, or is a part of, what its holder gives."""
    if type(holder) is ir.Op:
        return holder.op in _CONTINUES and not (holder.op in ("?", "and") and node is holder.operands[0])
    if type(holder) is ir.Call:
        return holder.func is node or says(ir.last_name(holder), "keeps_command")
    return isinstance(holder, ir.Template | ir.Spread) or (
        type(holder) is ir.Attr and says(holder.name, "keeps_command")
    )


def receiver_of(path: Path) -> ir.Node | None:
    """The first node around a value that does more than pass it on."""
    while len(path) > 1 and _continues(path[-2], path[-1]):
        path = path[:-1]
    return path[-2] if len(path) > 1 else None


def _in_arguments(m: Machine, path: Path, flag: str, words: list[ir.Node]) -> Bypass | None:
    from auditor.code.settings import agent_flags

    node = path[-1]
    argv = [flag if word.start <= node.start < word.end else _word(m, path, word) for word in words]
    programs, earlier = _agents_near(m.entry, node.start), _listed_before(path)
    if not says(flag, "common_flag"):
        text = m.entry.source.text.lower()
        programs += [name for name in ordered("launched_agents") if name.encode() in text]
        programs += ["claude"] * says(flag, "flag_of_claude")
        argv = [word for word in argv if word not in group("blunt_flags")]
    elif _starts_agent(flag, argv, earlier):
        told = [name for name, flags in vocabulary().switches.own_flags.items() if set(flags).issubset(argv)]
        programs = told or programs[: 2 if "exec" in argv else 1]  # a file may start several agents
    else:
        return None
    subcommand = ["exec"] if "exec" in earlier else []
    return next((found for program in programs if (found := agent_flags([program, *subcommand, *argv]))), None)


def _starts_agent(flag: str, argv: list[str | None], earlier: list[str]) -> bool:
    """Whether the words around a flag that many programs have are those of an agent, and not of `git` or `npx`."""
    known = [word for word in argv if word]
    if flag not in known or any(says(word, "other_program_word") for word in known if " " not in word):
        return False
    return any(says(word, "agent_run_word") for word in (known if len(argv) > 2 else known + earlier))


def _listed_before(path: Path) -> list[str]:
    """The strings that the same function has put in lists, as a command line is often built in steps."""
    listed: list[ir.Node] = []
    for function in ir.trimmed(path, ir.Function)[-1:]:
        for node in ir.descendants(function):
            if type(node) is ir.Arr:
                listed += node.items
            elif type(node) is ir.Call and says(name_of(node), "fills_list"):
                listed += node.args
    return [str(item.value) for item in listed if type(item) is ir.Lit and item.start < path[-1].start]


def _agents_near(module: Module, at: int) -> list[str]:
    """The agents that are named before a place, nearest first; in the file's path; after it; or told by their flags."""
    text = module.source.text
    before, after = text[max(0, at - _NEAR) : at], text[at : at + _NEAR]
    programs = {name.partition("-")[0]: name for name in ordered("launched_agents")}
    named = [
        *reversed(byte_pattern("agent_name").findall(before.lower())),
        *byte_pattern("agent_name").findall(b"%b %b" % (module.path.lower().encode(errors="replace"), after.lower())),
    ]
    told = [name for name, flags in vocabulary().switches.own_flags.items() if _has_all(before + after, flags)]
    return list(dict.fromkeys([*(programs[name.decode()] for name in named), *told]))


def _has_all(text: bytes, flags: Names) -> bool:
    return all(flag.encode() in text for flag in flags)


def _is_command(path: Path, text: str) -> bool:
    """Whether a string is run or kept to be run, and not shown to someone."""
    receiver = receiver_of(path)
    if receiver is None or len(text) > _MAX_COMMAND:
        return False
    if ir.last_name(path[-2]) == "split" and text.partition(" ")[0] in group("launched_agents"):
        return True
    if type(receiver) is ir.Arr:
        path = path[: path.index(receiver) + 1]
        before = [str(item.value) for item in receiver.items if type(item) is ir.Lit and item.end <= path[-1].end]
        return any(says(word, "takes_command_line") for word in before if " " not in word)
    if type(receiver) is ir.Jump:
        named = [node for node in ir.trimmed(path, ir.Function)[-2:] if name_of(node)]
        receiver = named[-1] if named else receiver
    name = name_of(receiver)
    if type(receiver) is ir.Call and says(name, "fills_list"):
        name = ir.owner_name(receiver)
    if is_for_reading(path) or says(name, "for_reading"):
        return False
    if type(receiver) is ir.Call and says(name, "builds_command"):
        return True
    return says(name, "names_command") or (name == "$" and type(receiver) is ir.Call)


def is_for_reading(path: Path) -> bool:
    return any(says(name_of(node), "for_reading") for node in path[len(ir.trimmed(path, ir.Function)) :])


def _in_command(text: str) -> Bypass | None:
    from auditor.code.settings import command_flags

    # A service's unit gives its command after a key, and a format string has names in braces.
    return command_flags(re.sub(r"(?<!\$)\{\w*\}", "${_}", re.sub(r"(?m)^ExecStart=", "", text.replace("\\n", "\n"))))

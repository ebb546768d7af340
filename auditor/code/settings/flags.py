"""Judges a command line: does it start an agent with approvals off?"""

import re
from collections.abc import Iterator, Sequence

from auditor.code.settings.allow import judge_entry, split_rules
from auditor.code.settings.bypass import Bypass, make_bypass
from auditor.code.settings.knowledge import Agent, Switch, knowledge

_UNKNOWN = "$?"  # stands for a word whose value is not known, as an unexpanded variable does in a script
_MAX_NESTING = 4
_MAX_WORDS = 1000

_Options = dict[str, list[str]]  # each flag, and the words that follow it


def agent_flags(words: Sequence[str | None]) -> Bypass | None:
    """The worst switch in an argument vector that starts with the program. None stands for an unknown word."""
    return _judge([_UNKNOWN if word is None else word for word in words], 0)


def command_flags(command: str) -> Bypass | None:
    """The worst switch in a line of shell."""
    return _judge_line(command, 0)


def _worst(bypasses: Iterator[Bypass | None]) -> Bypass | None:
    return min(filter(None, bypasses), key=lambda bypass: bypass.urgency, default=None)


def _judge_line(line: str, depth: int) -> Bypass | None:
    if depth > _MAX_NESTING or not knowledge().mentions_agent(line):
        return None
    from auditor.code.settings.shell import read_script

    return _worst(_judge(command.words, depth + 1) for command in read_script(line).commands)


def _judge(words: Sequence[str], depth: int) -> Bypass | None:
    if not words:
        return None
    words = words[:_MAX_WORDS]
    programs, launchers = knowledge().programs, knowledge().launchers
    first = _program_name(words[0])
    takes_lines = first in launchers.of_lines
    launches = takes_lines or first in launchers.of_words or first.startswith("$")
    for at, word in enumerate(words):
        if word in launchers.stop_at:
            return None
        if at and " " in word and (takes_lines or re.fullmatch(r"-[a-z]*c|/c", words[at - 1])):
            if found := _judge_line(word.partition("=")[2] if first == "alias" else word, depth):
                return found
            continue
        name = _program_name(word)
        for kind, program in programs.items():
            if name in program.names:
                # After a program that is not known, such as a script's own `retry`, the name may be a mere argument.
                sure = launches or at == 0 or words[at - 1] == "--"
                found = _worst(_bypasses(kind, program, words[at + 1 :], sure=sure))
                if found or at == 0:  # Later on it may be that of a user or an image, as in `sudo -u claude codex`.
                    return found
    # The program may be an agent under another name, such as `$CLI`, an image or `run-claude.sh`.
    return _worst(
        bypass
        for kind, program in programs.items()
        if launches or first.startswith("-") or any(name in first for name in program.names)
        for bypass in _bypasses(kind, program, words if first.startswith("-") else words[1:], sure=False)
    )


def _program_name(word: str) -> str:
    """`claude` for `/usr/bin/claude`, `claude.exe` and `claude@latest`."""
    return re.sub(r"(?:@[\w.^~-]+|\.exe|\.cmd)$", "", word.replace("\\", "/").rpartition("/")[2])


def _bypasses(kind: str, program: Agent, arguments: Sequence[str], *, sure: bool) -> Iterator[Bypass]:
    options = _options(arguments, program)
    if "--help" in options or "--version" in options or (arguments and arguments[0] in program.idle):
        return
    for switch in program.switches:
        if not (sure or switch.distinctive) or (switch.subcommands and not set(switch.subcommands) & set(arguments)):
            continue
        for flag in switch.flags:
            for granted, value in _grants(switch, options, flag) if flag in options else ():
                if switch.varies:
                    others = [word for name in switch.varies.names for word in options.get(name, ())[:1]]
                    granted = switch.varies.values.get(others[-1], granted) if others else granted
                if granted != "none":
                    written = value if switch.list else flag
                    yield make_bypass(kind, program, switch, granted, f"{flag} {value}", written)


def _grants(switch: Switch, options: _Options, flag: str) -> Iterator[tuple[str, str]]:
    values = options[flag]
    if switch.grant and values[:1] != ["false"]:
        yield switch.grant, ""
    if switch.values and values and values[0] in switch.values:
        yield switch.values[values[0]], values[0]
    if switch.list:
        denied = split_rules(" ".join(word for name in switch.denied_by for word in options.get(name, ())))
        for rule in split_rules(" ".join(values)):
            if granted := judge_entry(switch.list, rule, denied):
                yield granted, rule


def _options(arguments: Sequence[str], program: Agent) -> _Options:
    """A flag that is repeated keeps its last value, unless it takes a list."""
    lists = {name for switch in program.switches if switch.list for name in (*switch.flags, *switch.denied_by)}
    options: _Options = {}
    flag = ""
    for word in arguments:
        if word.startswith("-") and " " not in word.partition("=")[0]:
            flag, equals, word = word.partition("=")
            options[flag] = options.get(flag, []) if flag in lists else []
            if not equals:
                continue
        if flag in program.overrides:
            key, _, value = word.partition("=")
            options[key.strip()] = [value.strip(" \"'")]
            flag = ""
        else:
            options.setdefault(flag, []).append(word)
    return options

"""Judges a command line: `git status` only reads, and a command that the model writes can do anything."""

from __future__ import annotations

import posixpath
import re
from itertools import pairwise

from auditor.code.flow.run import Hit, Strength
from auditor.code.flow.values import (
    DESTINATION,
    FIRST_INPUT,
    HEAD,
    HOLE,
    NONE,
    Args,
    Opaque,
    Seq,
    Text,
    Value,
    first_of,
    label_of,
    options,
    present,
    taint_of,
    text_of,
)
from auditor.code.knowledge.catalog import effects
from auditor.code.knowledge.words import Intent, group, intent, pattern, says, verb
from auditor.model import Basis, EffectKind

MAX_CHOICES = 24
MAX_SUBCOMMANDS = 3
_SUBCOMMAND = re.compile(r"[a-z][a-z-]*")
_STANDARD_INPUT = ("input", "1.input", "2.input")
_OPTIONS = ("0", "args", "cmd", "command", "code", "script", "0.command", "0.cmd")


def parts_of(args: Args) -> list[Value]:
    """The program and its arguments, whether they come as one string, one list, or a name and a list."""
    given = [value for value in args.positional if not hasattr(value, "fields") and not hasattr(value, "node")]
    given = given or [first_of(args, _OPTIONS[1:]) or args.rest or NONE]
    given += [args.rest] if args.rest is not None and args.rest not in given and args.rest.taint else []
    parts: list[Value] = []
    for value in given:
        lists = [option for option in present(value) if type(option) is Seq]
        words = max(lists, key=lambda option: len(option.items)) if lists else Seq([value], 0)
        # A list holds all that any branch adds to it, so a rehearsal may be only an option.
        parts += [word for word in words.items if words.exact or text_of(word) not in effects().showing_flags]
    return parts or [NONE]


def judge(what: str, args: Args) -> Hit | None:
    """None for a command that only reads. Of several that a variable may hold, the gravest counts."""
    parts = parts_of(args)
    spelled_out = [option for option in options(parts[0]) if " " in text_of(option, 0)] if len(parts) == 1 else []
    choices = [parts, *([option] for option in spelled_out[:MAX_CHOICES] if option is not parts[0])]
    hits = filter(None, (_judge(what, args, choice) for choice in choices))
    return max(hits, key=lambda hit: hit.strength, default=None)


def shell(what: str, strength: Strength = Strength.CERTAIN) -> Hit:
    return Hit(EffectKind.SHELL, Basis.SINK, strength, what, irreversible=True)


def _judge(what: str, args: Args, parts: list[Value]) -> Hit | None:
    spelled, piped = [_spelled(part) for part in parts], first_of(args, _STANDARD_INPUT)
    if _is_the_models(parts[0]) or _hands_over(parts, spelled, piped or NONE):
        return shell(what)
    line = " ".join(spelled)
    by_model = taint_of(parts) >= FIRST_INPUT
    verdicts = [_one(words, parts) for command in re.split(r"&&|\|\||[;|\n]", line) if (words := command.split())]
    verdicts += [Strength.LIKELY] * _takes_any_flag(args, parts)
    strength = max((verdict for verdict in verdicts if verdict is not None), default=None)
    if strength is Strength.CERTAIN:
        return shell(what, strength)
    argv = line.split()
    program = posixpath.basename(next(iter(argv), HOLE))
    shown = what if HOLE in program else f"{what} ({program[:30]})"
    if (taint_of(parts) & DESTINATION or _has_an_output(program, parts)) and program not in effects().reading_programs:
        return Hit(EffectKind.PROCESS, Basis.SINK, Strength.CERTAIN, shown)
    is_a_filter = "-" in argv or piped is not None
    formats = not group("rewriting_subcommands").isdisjoint(argv[1:3]) and not says(line, "only_checks")
    if (formats or not group("rewriting_flags").isdisjoint(argv)) and not is_a_filter:
        return Hit(EffectKind.PROCESS, Basis.SINK, Strength.LIKELY, shown, program=program, ordered=True)
    if strength is None:
        return None
    strength = strength if by_model else max(strength, Strength.WEAK)
    return Hit(EffectKind.PROCESS, Basis.SINK, strength, shown, program=program)


def _has_an_output(program: str, parts: list[Value]) -> bool:
    """The model has a say in the file that a converter writes, or gives the one after `-o`."""
    if program in effects().converters and len(parts) > 2:
        lasting = not says(label_of(parts[-1]), "scratch_place") and not {"-", "null"} & set(map(text_of, parts))
        return lasting and parts[-1].taint >= FIRST_INPUT
    given = (path for flag, path in pairwise(parts) if text_of(flag) in effects().output_flags)
    return HOLE not in program and program not in effects().without_output_files and any(map(_is_the_models, given))


def _is_the_models(command: Value) -> bool:
    whole = command.taint & HEAD and any(text_of(option).startswith(HOLE) for option in options(command))
    return bool(whole) or any(type(option) is Text and option.chained for option in options(command))


def _hands_over(parts: list[Value], words: list[str], fed: Value) -> bool:
    """Another program is told to run the model's command, as by `ssh host COMMAND`, or reads it as its script."""
    if _is_the_models(fed) and pattern("reads_a_script").fullmatch(" ".join(words)):
        return True
    starts = (position for position, part in enumerate(parts) if position and _is_the_models(part))
    return any(pattern("before_an_inner_command").search(" ".join(words[:position])) for position in starts)


def _spelled(part: Value) -> str:
    if isinstance(part, Opaque) and part.name in group("own_interpreters"):
        return "python"
    if isinstance(part, Opaque) and says(label_of(part), "shell_path") and part.taint < FIRST_INPUT:
        return "sh"
    return text_of(part)


def _one(words: list[str], parts: list[Value]) -> Strength | None:
    known = effects()
    while len(words) > 1 and (posixpath.basename(words[0]) in known.launchers or re.match(r"\w+=|-", words[0])):
        words = words[1:]
    program, rest = posixpath.basename(words[0]).strip("\"'").lower().removesuffix(".exe"), words[1:]
    if not known.showing_flags.isdisjoint(rest) or any(word in known.reading_flags.get(program, ()) for word in rest):
        return None
    chosen = any(part.taint & HEAD for part in parts[1:]) or (len(parts) == 1 and parts[0].taint >= FIRST_INPUT)
    inline = [word for before, word in pairwise(rest) if before.lower() in known.inline_flags]
    if program in known.interpreters or HOLE in program:
        if inline and HOLE not in inline[0]:
            return _one(rest[rest.index(inline[0]) :], parts) if program.endswith("sh") else Strength.WEAK
        own_script = len(parts) > 2 and not parts[0].taint | parts[1].taint and type(parts[1]) is Opaque
        if chosen and (inline or (HOLE not in program and not own_script and (not rest or HOLE in rest[0]))):
            return Strength.CERTAIN
        if HOLE not in program:
            return Strength.LIKELY
    given = (word for word, value in pairwise([*rest, ""]) if value not in ("GET", "HEAD"))
    if any(word in known.writing_flags.get(program, ()) or word in (">", ">>") for word in given):
        return Strength.LIKELY
    if chosen and program in group("agent_programs"):
        return Strength.LIKELY  # another agent, with the model's prompt
    if chosen and program in known.database_shells and rest and (inline or rest[-1:])[0].strip("\"'").startswith(HOLE):
        return Strength.LIKELY  # the model's own statement
    if program in known.reading_programs:
        return None
    if program in known.writing_programs:
        return Strength.LIKELY
    action = _action(program, rest)
    if action in known.running_subcommands:
        return Strength.WEAK
    if action:
        return Strength.LIKELY if intent(action) is Intent.WRITE else None
    return Strength.LIKELY if chosen and (HOLE in program or (rest and HOLE in rest[0])) else Strength.WEAK


def _action(program: str, rest: list[str]) -> str:
    """The word that says what a command does. One such as `stash` or `compute` may only name a group of others."""
    is_a_brand = "-" in program and verb(program) != program.partition("-")[0]  # the "get" of `apt-get` says nothing
    has_a_subcommand = bool(rest and _SUBCOMMAND.fullmatch(rest[0]))
    found = program if _has_a_verb(program) and not (is_a_brand and has_a_subcommand) else ""
    for position, word in enumerate(rest):
        if found and (verb(found) not in group("verbs_or_nouns") | group("mostly_nouns") or found == program):
            break
        if not _SUBCOMMAND.fullmatch(word):
            if found:
                break
        elif sum(map(bool, map(_SUBCOMMAND.fullmatch, rest[:position]))) < MAX_SUBCOMMANDS + bool(found):
            found = word if _has_a_verb(word) else found
    return found


def _has_a_verb(word: str) -> bool:
    return intent(word) in (Intent.READ, Intent.WRITE)


def _takes_any_flag(args: Args, parts: list[Value]) -> bool:
    """The model gives a whole list of words to a program that writes if it has the right flag."""
    if len(parts) != 2 or posixpath.basename(text_of(parts[0])) not in effects().writing_flags:
        return False
    is_a_list = any(type(value) is Seq and not value.exact and parts[1] in value.items for value in args.positional)
    return is_a_list and bool(parts[1].taint & HEAD) and text_of(parts[1]) == HOLE


def remote(name: str, kind: EffectKind, args: Args) -> Hit | None:
    """A command that goes to a sandbox, a container or another machine through a client's method."""
    hit = judge(name, args) if args.values else None
    if hit is not None:
        hit.basis, hit.irreversible = Basis.CLIENT_VERB, False
        if hit.strength is Strength.CERTAIN and kind in (EffectKind.CODE, EffectKind.DATABASE, EffectKind.BROWSER):
            hit.kind = kind
        if len(args.positional) > 1 and not says(name, "executor"):
            hit.strength = min(hit.strength, Strength.LIKELY)  # the first argument need not be the command
    return hit


def only_reads(args: Args) -> bool:
    return bool(args.values) and judge("", args) is None

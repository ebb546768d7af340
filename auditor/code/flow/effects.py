"""Decides what one call to the outside does: by a known sink, by its protocol, or by the verb of its method."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code.flow import clients, commands, protocols, staging
from auditor.code.flow.configured import IRREVERSIBLE
from auditor.code.flow.protocols import READS
from auditor.code.flow.run import Hit, Strength
from auditor.code.flow.scope import Purpose
from auditor.code.flow.values import (
    DESTINATION,
    FIRST_INPUT,
    HEAD,
    HOLE,
    NONE,
    Args,
    Const,
    Instance,
    Opaque,
    Origin,
    Place,
    Record,
    Seq,
    Text,
    Value,
    data,
    dig,
    first_of,
    label_of,
    options,
    string,
    taint_of,
    text_of,
    truth,
)
from auditor.code.knowledge.catalog import kind_by_name
from auditor.code.knowledge.schema import GrantSpec, SinkSpec, WriterSpec
from auditor.code.knowledge.words import (
    Intent,
    group,
    intent,
    is_named_after,
    says,
    says_the_verb_first,
    snake,
    verb,
    words,
)
from auditor.code.syntax import ir
from auditor.model import Basis, EffectKind

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

GRANT = "an approval"
_STEM = 6  # letters
_FILE_MODE = re.compile(r"[rwaxbt+]{1,3}")
_WRITING_MODE = re.compile(r"[rbt\0]{0,2}[wax+][a-z+\0]{0,2}([:|].{0,3})?")


def _record(m: Machine, hit: Hit, args: Args, callee: Opaque) -> None:
    """The helpers on the way weigh in: a POST inside `get_token` is housekeeping."""
    purpose = m.run.stack[-1].purpose_of_calls if m.run.stack else Purpose.PLAIN
    if purpose is Purpose.ASKING and hit.strength < Strength.CERTAIN and not _is_handed_down(m, callee):
        return
    if purpose is Purpose.HOUSEKEEPING and hit.strength < Strength.CERTAIN:
        if not args.taint | callee.taint:
            return
        hit.strength = Strength.UNSEEN
    elif purpose is Purpose.READING and hit.strength < Strength.CERTAIN:
        hit.strength = Strength(max(0, hit.strength - 1))
    elif purpose is Purpose.WRITING and hit.strength is Strength.WEAK and hit.basis is not Basis.SINK:
        hit.strength = Strength.LIKELY
    hit.taint, hit.on_library = args.taint | callee.taint, callee.origin is Origin.IMPORTED
    hit.in_passing = purpose in (Purpose.READING, Purpose.HOUSEKEEPING)
    m.run.record(hit)


def _is_handed_down(m: Machine, callee: Opaque) -> bool:
    """A hook has passed on what runs the tool, so that a helper may ask and then call it."""
    if m.run.title or m.run.dispatching or not says(callee.name, "proceeds"):
        return False
    return any(value is callee for value in m.run.stack[0].variables.values())


def sink(m: Machine, spec: SinkSpec, callee: Opaque, args: Args) -> None:
    what = callee.name.lstrip(".") if callee.origin is Origin.IMPORTED else f".{callee.last}()"
    modes = options(first_of(args, spec.mode) or NONE) if spec.mode else []
    if modes and not any(map(_may_write, modes)):
        return
    if spec.arity not in (None, len(args.positional)) or (spec.only_with and first_of(args, spec.only_with) is None):
        return
    if type(probe := first_of(args, spec.idle_at_zero)) is Const and probe.value == 0:
        return
    if spec.program:
        args = Args([Const(spec.program), *args.positional], args.keywords, args.rest)
    if spec.command:
        if staging.runs_it(m, commands.parts_of(args)):
            staged = Hit(EffectKind.CODE, Basis.SINK, Strength.CERTAIN, f"{what}, on a file that the model wrote", True)
            _record(m, staged, Args([data("", m.run.staged)]), callee)
        elif hit := commands.judge(what, args):
            _record(m, commands.shell(what) if _is_the_tools_shell(m, hit, args) else hit, args, callee)
        elif _names_the_job(m, commands.parts_of(args)):
            _record(m, Hit(EffectKind.PROCESS, Basis.SINK, Strength.UNSEEN, what), args, callee)
        else:
            _doubt(m, callee, args)
        return
    targets = [v for path in spec.target for v in ([callee.owner or NONE] if path == "self" else dig(args, path))]
    bits = 0
    for target in targets:
        bits |= target.taint
    strength = Strength.CERTAIN
    if spec.kind in (EffectKind.FILE_WRITE, EffectKind.FILE_DELETE):
        lasting = targets[-1:] if says(callee.last, "moves_a_file") else targets  # as when a file is saved atomically
        scratch = any(says(staging.place_words(target), "scratch_place") for target in lasting)
        erases_by_name = spec.kind is EffectKind.FILE_DELETE and bits >= FIRST_INPUT and not scratch
        chosen = bits & (HEAD | DESTINATION) or erases_by_name
        strength = Strength.CERTAIN if chosen else Strength.UNSEEN if scratch else Strength.LIKELY
        if not targets and args.rest is None:
            return
    elif spec.kind is EffectKind.CODE and bits < FIRST_INPUT:
        strength = Strength.WEAK
    elif spec.kind in (EffectKind.CODE, EffectKind.PROCESS) and not bits & HEAD:
        strength = Strength.LIKELY
    if spec.minor:
        if strength < Strength.CERTAIN and bits < FIRST_INPUT:
            return
        strength = Strength(max(0, strength - 1))
    irreversible = spec.kind in IRREVERSIBLE and (strength is Strength.CERTAIN or bits >= FIRST_INPUT)
    _record(m, Hit(spec.kind, Basis.SINK, strength, what, irreversible, fixed=bits < FIRST_INPUT), args, callee)


def _is_the_tools_shell(m: Machine, hit: Hit, args: Args) -> bool:
    """A tool such as `bash` gives the model's input to a shell, in a wrapping that hides where the command begins."""
    if not says(m.run.job, "runs_a_shell") or taint_of(parts := commands.parts_of(args)) < FIRST_INPUT:
        return False
    opens_it = any(option.taint and text_of(option).startswith(HOLE) for option in (parts[0], *options(args.at(0))))
    return opens_it or says(hit.program, "shell_program") or says(_first_argument(m), "shell_path")


def typed_into_a_shell(m: Machine, callee: Opaque, args: Args) -> None:
    """Such a tool may start its shell once, and then write each command to it."""
    if callee.last not in group("typing_methods") or not args.taint or not says(m.run.job, "runs_a_shell"):
        return
    if says(callee.name[-30:], "shell_input") and any(says(hit.program, "shell_program") for hit in m.run.hits):
        _record(m, commands.shell(f"{callee.name[-30:]}, to the shell that it started"), args, callee)


def _may_write(mode: Value) -> bool:
    return bool(mode.taint & HEAD or _WRITING_MODE.fullmatch(text_of(mode))) or says(label_of(mode), "writing_flag")


def is_set_up_first(spec: SinkSpec, callee: Opaque) -> bool:
    """`$({cwd})` only gives a function, to which the command then goes."""
    given = callee.args.values if callee.args and spec.command else []
    return len(given) == 1 and type(given[0]) is Record


def opens_something_else(spec: SinkSpec, callee: Opaque, args: Args) -> bool:
    """`Database.open(path)`, whose argument is no file mode."""
    if spec.target != ("self",) or not spec.mode or callee.origin is Origin.DATA or not args.positional:
        return False
    return not any(_FILE_MODE.fullmatch(string(mode) or "") for mode in options(args.at(0)))


def grant(m: Machine, spec: GrantSpec, callee: Opaque, args: Args) -> Value | None:
    if spec.within and not any(word in snake(label_of(v)) for v in (callee, *args.values) for word in spec.within):
        return None
    if not spec.given or truth(first_of(args, spec.given) or NONE):
        m.run.record(Hit(EffectKind.ANY, Basis.ASSUMED, Strength.UNSEEN, GRANT))
    return NONE


def saving_call(m: Machine, callee: Opaque, args: Args) -> None:
    """A call such as `export` is given the place that the model chose for the tool's output."""
    local = (value.taint & HEAD for key, value in args.keywords.items() if key in group("download_targets"))
    fetches_to_it = says(callee.last, "downloads") and len(args.values) > 1 and any(local)
    operation = string(args.at(0)) if says(callee.last, "carries_operation") else None
    saves_there = args.taint & DESTINATION and says(operation or callee.last, "saves")
    if saves_there or fetches_to_it or _is_a_capture(callee, args):
        _record(m, Hit(EffectKind.FILE_WRITE, Basis.CLIENT_VERB, Strength.CERTAIN, callee.name), args, callee)


def _is_a_capture(callee: Opaque, args: Args) -> bool:
    """`page.screenshot({path})`, with a path that the model gives."""
    if not args.taint or not says(callee.last, "captures"):
        return False
    paths = (value for key in group("saving_options") for value in (*dig(args, key), *dig(args, f"0.{key}")))
    return any(path.taint & HEAD for path in paths)


def event(m: Machine, callee: Opaque, args: Args) -> None:
    """An event that is named for what the tool does is an order to other code, as `ClickElementEvent` is."""
    sent, title = args.at(0), m.run.job
    name = sent.cls.node.name if type(sent) is Instance else sent.last if type(sent) is Opaque and sent.args else ""
    if intent(name) is Intent.WRITE and intent(title) is not Intent.READ:
        _record(m, Hit(kind_by_name(name), Basis.CLIENT_VERB, Strength.LIKELY, name), args, callee)


def returned_request(m: Machine, result: Value, handler: Place) -> None:
    """A writing tool's handler only gives a request or a command, for code that all tools share to send."""
    meaning = intent(m.run.job)
    if not result.taint or meaning not in (Intent.WRITE, Intent.NEUTRAL):
        return
    hit = next(filter(None, map(_argument_list, options(result))), None)
    if hit is None and meaning is Intent.WRITE:
        hit = protocols.described_request(result) if type(result) is Record else _command_line(m, result, handler)
    if hit is not None:
        m.run.here, hit.taint = getattr(result, "at", None) or handler, result.taint
        m.run.record(hit)


def _argument_list(result: Value) -> Hit | None:
    """A program and a subcommand that writes, such as `["pkg", "install", name]`."""
    opening = [string(item) or "" for item in result.items[:2]] if type(result) is Seq else []
    if len(opening) < 2 or not all(re.fullmatch(r"[a-z][a-z-]*", word) for word in opening):
        return None
    hit = commands.judge("the command that it returns", Args([result]))
    return replace(hit, basis=Basis.CLIENT_VERB) if hit and hit.strength is Strength.LIKELY else None


def _command_line(m: Machine, result: Value, handler: Place) -> Hit | None:
    """An entry of a table that only spells out a subcommand with the tool's verb, such as `event delete ID`."""
    only_builds = type(handler.node) is ir.Function and (not handler.node.name or says(handler.node.name, "assembles"))
    opening = result.text.partition(HOLE)[0] if type(result) is Text and only_builds else ""
    if not re.fullmatch(r"[a-z][a-z -]*", opening) or verb(m.run.job) not in words(opening):
        return None
    return Hit(EffectKind.PROCESS, Basis.CLIENT_VERB, Strength.LIKELY, f"the command {opening.strip()}")


def unknown_call(m: Machine, callee: Opaque, args: Args) -> None:
    inert = callee.last in group("inert_methods") and not is_the_job(m, callee)
    if inert or (not callee.owner and says(callee.last, "logging")):
        return
    given = _first_argument(m)
    hit = (
        protocols.sql(callee, args, f"{m.run.title or m.run.tool_name or ''} {given}")
        or protocols.http(callee, args)
        or _listed_writer(m, callee)
        or clients.judge(_as_method(m, callee, args), args, m.run.job, given)
    )
    if hit is READS and _is_a_procedure(m, callee):
        strength = Strength.LIKELY if args.taint else Strength.WEAK
        _record(m, Hit(kind_by_name(callee.name), Basis.CLIENT_VERB, strength, callee.name), args, callee)
    elif hit is READS:
        _doubt(m, callee, args)
    else:
        _record(m, replace(hit, strength=Strength.LIKELY) if _waits_for_a_change(m, hit, args) else hit, args, callee)


def _waits_for_a_change(m: Machine, hit: Hit, args: Args) -> bool:
    """A verb such as `fill` or `set` may be that of an object in memory, but nobody awaits such a call."""
    call = m.run.here.node if m.run.here and hit.strength is Strength.WEAK and hit.basis is Basis.CLIENT_VERB else None
    if type(call) is not ir.Call or not call.awaited or not any(value.taint & HEAD for value in args.values):
        return False
    return words(ir.last_name(call))[:1] == (verb(ir.last_name(call)),) and intent(ir.last_name(call)) is Intent.WRITE


def _first_argument(m: Machine) -> str:
    """Its name, as the current call writes it."""
    call = m.run.here.node if m.run.here else None
    given = call.args[0] if type(call) is ir.Call and call.args else None
    return given.id if type(given) is ir.Name else ir.read_of(given)[1] if given else ""


def _listed_writer(m: Machine, callee: Opaque) -> Hit | None:
    listed = callee.origin is Origin.IMPORTED and m.catalog.lists(WriterSpec, callee.name, True)
    return Hit(kind_by_name(callee.name), Basis.CLIENT_VERB, Strength.LIKELY, callee.name) if listed else None


def _as_method(m: Machine, callee: Opaque, args: Args) -> Opaque:
    """Methods of COM are spelled like classes. But in JavaScript a class needs `new`, and a call's result has none."""
    at, last, owner = m.run.here, callee.last, callee.owner
    if at is None or owner is None or not last[:1].isupper() or last.isupper():
        return callee
    if m.entry.python:
        may_be_one = owner.args is not None and args.taint | callee.taint
    else:
        may_be_one = getattr(at.node, "awaited", False) or (args.taint and callee.origin is Origin.UNKNOWN)
    if not may_be_one or at.module.source.text.startswith((b"new ", b"<"), at.node.start):
        return callee
    return replace(callee, name=callee.name.removesuffix(last) + last[0].lower() + last[1:])


def _is_a_procedure(m: Machine, callee: Opaque) -> bool:
    """`SetClipboardText(text)` is written like a class, but nobody makes an object only to drop it."""
    at = m.run.here
    if at is None or not callee.last[:1].isupper() or intent(callee.last) is not Intent.WRITE:
        return False
    return any(at.node in getattr(holder, "body", ()) for holder in at.module.path_to(at.node.start, at.node.end)[-2:])


def is_the_job(m: Machine, callee: Opaque) -> bool:
    """A method has a writing tool's verb, as `purge` in `purge_cache`; a common verb needs the tool's noun too."""
    title, action, said = m.run.job, verb(callee.last), words(callee.last)
    owner = callee.before_last
    if verb(title) in group("write_verbs") - group("collection_verbs") and verb(title) in (action, verb(owner)):
        return True
    if intent(title) is not Intent.WRITE or not said or said[0] not in words(title):
        return False
    resource = words(owner) if callee.origin is Origin.IMPORTED else ()
    nouns = {word.removesuffix("s") for word in (*said[1:], *resource) if word != said[0]}
    return any(word.removesuffix("s") in nouns for word in words(title))


def _names_the_job(m: Machine, parts: list[Value]) -> bool:
    """A writing tool runs a subcommand that is only its noun, as `snapshot_create` runs `vm snapshot`."""
    title = m.run.job
    said = [words(text) for part in parts[1:3] if (text := string(part))]
    nouns = group("verbs_or_nouns").intersection(words(title)) - group("read_endings")
    return intent(title) is Intent.WRITE and any(
        said_words and said_words[0] in nouns and group("read_endings").isdisjoint(said_words) for said_words in said
    )


def _doubt(m: Machine, callee: Opaque, args: Args) -> None:
    """A call seems only to read, yet repeats what a writing tool is named for: `.snapshot()`, or `GET /resume`."""
    title = m.run.job
    if intent(title) is not Intent.WRITE:
        if m.run.acts and callee.owner is not None and is_named_after(callee.name, title):
            _record(m, Hit(kind_by_name(callee.name), Basis.CLIENT_VERB, Strength.UNSEEN, callee.name), args, callee)
        return
    named = callee.last in words(title) and callee.last not in group("read_endings")
    named = named and callee.last not in group("read_verbs") - group("verbs_or_nouns")
    named = (named and not says(title, "closes_its_own")) or _is_its_namesake(callee, title)
    if named or _leaves_the_work_to_it(m, callee, args) or _sends_the_order(callee, args, title, m.run.acts):
        _record(m, Hit(kind_by_name(callee.name), Basis.CLIENT_VERB, Strength.UNSEEN, callee.name), args, callee)


def _leaves_the_work_to_it(m: Machine, callee: Opaque, args: Args) -> bool:
    """A tool that says it acts gives its input to a service's method that shares a noun with it, and is no getter."""
    said = words(callee.last)
    if not (m.run.acts and args.taint and callee.owner) or len(said) < 2 or callee.last[:1].isupper():
        return False
    nouns = {word[:_STEM] for word in words(m.run.job) if word != verb(m.run.job)}
    return said[0] not in group("plain_readers") and not nouns.isdisjoint(word[:_STEM] for word in said)


def _is_its_namesake(callee: Opaque, title: str) -> bool:
    """`client.CancelDataset(key)` in `cancel_dataset` is a method, though it is written like a class."""
    spelled_out = verb(callee.last) == verb(title) and set(words(callee.last)).issubset(words(title))
    return spelled_out and callee.last[:1].isupper() and callee.owner is not None


def _sends_the_order(callee: Opaque, args: Args, title: str, acts: bool) -> bool:
    """What it sends has the tool's verb; or it is a request with the input of a tool that can do nothing else."""
    sent = " ".join(text_of(value) for value in args.positional[:2]).replace(HOLE, " ")
    is_plain = verb(title) not in group("verbs_or_nouns") or (acts and says_the_verb_first(title))
    action = verb(title) if is_plain else ""
    if action in words(sent)[-3:] and ("/" in sent or callee.origin is Origin.IMPORTED):
        return True
    if args.taint < FIRST_INPUT or not protocols.is_a_get(callee, args):
        return False
    opens = words(title)[0] == action and action in group("one_way_verbs")
    return opens or any(words(text_of(field))[:1] == (action,) for field in dig(args, "params.*") if field.taint)

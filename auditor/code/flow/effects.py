"""Decides what one call to the outside does: by a known sink, by its protocol, or by the verb of its method."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from auditor.code.flow import commands
from auditor.code.flow.configured import IRREVERSIBLE
from auditor.code.flow.run import Hit, Strength
from auditor.code.flow.scope import Purpose
from auditor.code.flow.values import (
    FIRST_INPUT,
    HEAD,
    HOLE,
    NONE,
    Args,
    Instance,
    Opaque,
    Origin,
    Record,
    Union,
    Value,
    callables,
    dig,
    first_of,
    label_of,
    options,
    string,
    text_of,
    truth,
)
from auditor.code.knowledge.catalog import effects
from auditor.code.knowledge.schema import GrantSpec, SinkSpec
from auditor.code.knowledge.words import Intent, group, has, intent, pattern, says, snake, verb, words
from auditor.model import Basis, EffectKind

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

GRANT = "an approval"
ANY_SQL = "SQL that the model writes"
ANY_METHOD = "an HTTP request with any method"
_VERBS = ("GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE")
_METHOD_OPTIONS = ("method", "http_method", "0.method", "1.method", "2.method", "0.httpMethod")
_URL_OPTIONS = ("url", "path", "endpoint", "0.url", "0.path", "0.endpoint")
_GRAPHQL = re.compile(r"(?:\s|\\n|#graphql)*(mutation|query)\b\s*\w*\s*[({]")


def _record(m: Machine, hit: Hit, args: Args, callee: Opaque) -> None:
    """The helpers on the way weigh in: a POST inside `get_token` is housekeeping."""
    purpose = m.run.stack[-1].purpose if m.run.stack else Purpose.PLAIN
    if purpose is Purpose.ASKING and hit.strength < Strength.CERTAIN:
        return
    if purpose is Purpose.HOUSEKEEPING and hit.strength < Strength.CERTAIN:
        hit.strength = Strength.UNSEEN
    elif purpose is Purpose.READING and hit.strength < Strength.CERTAIN:
        hit.strength = Strength(max(0, hit.strength - 1))
    elif purpose is Purpose.WRITING and hit.strength is Strength.WEAK and hit.basis is not Basis.SINK:
        hit.strength = Strength.LIKELY
    hit.taint, hit.on_library = args.taint | callee.taint, callee.origin is Origin.IMPORTED
    hit.in_passing = purpose in (Purpose.READING, Purpose.HOUSEKEEPING)
    m.run.record(hit)


def sink(m: Machine, spec: SinkSpec, callee: Opaque, args: Args) -> None:
    what = callee.name.lstrip(".") if callee.origin is Origin.IMPORTED else f".{callee.last}()"
    if spec.mode and not re.search("[wax+]", text_of(first_of(args, spec.mode) or NONE)[:4]):
        return
    if spec.command:
        if hit := commands.judge(what, args):
            _record(m, hit, args, callee)
        return
    targets = [v for path in spec.target for v in ([callee.owner or NONE] if path == "self" else dig(args, path))]
    bits = 0
    for target in targets:
        bits |= target.taint
    strength = Strength.CERTAIN
    if spec.kind in (EffectKind.FILE_WRITE, EffectKind.FILE_DELETE):
        scratch = any(says(_place_words(target), "scratch_place") for target in targets)
        chosen = bits & HEAD or (spec.kind is EffectKind.FILE_DELETE and bits >= FIRST_INPUT and not scratch)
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


def _place_words(value: Value, depth: int = 4) -> str:
    inner = [value.owner] if isinstance(value, Opaque) and value.owner and depth else []
    return " ".join([label_of(value), *(_place_words(owner, depth - 1) for owner in inner)])


def grant(m: Machine, spec: GrantSpec, callee: Opaque, args: Args) -> Value | None:
    if spec.within and not any(word in snake(label_of(v)) for v in (callee, *args.values) for word in spec.within):
        return None
    if not spec.given or truth(first_of(args, spec.given) or NONE):
        m.run.record(Hit(EffectKind.ANY, Basis.ASSUMED, Strength.UNSEEN, GRANT))
    return NONE


def unknown_call(m: Machine, callee: Opaque, args: Args) -> None:
    if callee.last in group("inert_methods") or (not callee.owner and says(callee.last, "logging")):
        return
    hit = _sql(callee, args) or _http(callee, args) or _client(callee, args)
    if hit is not _READS:
        _record(m, hit, args, callee)


_READS = Hit(EffectKind.ANY, Basis.PROTOCOL, Strength.UNSEEN, "a read")


def _sql(callee: Opaque, args: Args) -> Hit | None:
    if not says(callee.last, "runs_sql") and callee.owner is not None:
        return None
    statement = first_of(args, ("0.sql", "0.text", "0.query", "0", "sql", "query", "statement", "Sql", "QueryString"))
    if statement is None:
        return None
    verdict = None
    for option in options(statement):
        text = text_of(option).replace("\\n", " ")
        if found := pattern("sql_write").match(text.lstrip().lower()):
            erases = found[0].startswith(("delete", "drop", "truncate"))
            return Hit(EffectKind.DATABASE, Basis.PROTOCOL, Strength.CERTAIN, f"SQL {text.split()[0].upper()}", erases)
        if pattern("sql_read").match(text.lstrip().lower()):
            verdict = verdict or _READS
        elif option.taint & HEAD and says(callee.last, "runs_sql") and _is_database(callee):
            verdict = Hit(EffectKind.DATABASE, Basis.PROTOCOL, Strength.CERTAIN, ANY_SQL)
    return verdict


def _is_database(callee: Opaque) -> bool:
    """A connection's `exec` may just as well run a command."""
    return says(re.sub("(?i)conn", "", callee.name) if callee.last in ("exec", "run") else callee.name, "database")


def _http(callee: Opaque, args: Args) -> Hit | None:
    last, first = (
        callee.last.lower().removeprefix("a") if callee.last.upper()[1:] in _VERBS else callee.last,
        args.at(0),
    )
    library = callee.origin is Origin.IMPORTED and callee.name.partition(".")[0] in effects().http_libraries
    has_options = bool(args.keywords) or any(type(value) in (Record, Union) for value in args.positional)
    url = (first_of(args, _URL_OPTIONS) if has_options else None) or first
    method = first_of(args, _METHOD_OPTIONS) if has_options else None
    if last.upper() in _VERBS and (library or re.match(f"/|https?:|{HOLE}/", text_of(url))):
        if callables(args.values) and not library:
            return _READS  # a route of the app's own server
        methods = [last.upper()]
    elif method is not None or (has(last, "request_words") and text_of(first).split(" ")[0].upper() in _VERBS):
        url = url if method is not None or " " in text_of(first) else first_of(args, _URL_OPTIONS) or args.at(1)
        methods = [text_of(option).split(" ")[0].upper() for option in options(method or first)]
    elif library and has(last, "request_words") and len(args.positional) > 1 and "fetch" not in last:
        method, url, methods = first, args.at(1), [HOLE]
    elif library and last in ("Request", "urlopen") and first_of(args, ("data", "1")):
        methods = ["POST"]
    elif library:
        unknown_options = has(last, "request_words") and (args.rest or _open_ended(args.at(1)))
        return Hit(EffectKind.HTTP_WRITE, Basis.PROTOCOL, Strength.UNSEEN, callee.name) if unknown_options else _READS
    else:
        return _graphql(args)
    return _request(methods, method or NONE, url, args, library or has(last, "request_words"))


def _open_ended(value: Value) -> bool:
    return isinstance(value, Opaque) or (type(value) is Record and value.rest is not None)


def _request(methods: list[str], method: Value, url: Value, args: Args, surely_http: bool) -> Hit | None:
    address = text_of(url).partition("?")[0]
    tail = " ".join(address.rstrip("/").split("/")[-2:])
    kind = _kind(address, EffectKind.HTTP_WRITE)
    for name in ("DELETE", "PUT", "PATCH"):
        if name in methods and len(methods) < 3:
            return Hit(kind, Basis.PROTOCOL, Strength.CERTAIN, f"HTTP {name}", name == "DELETE")
    if "POST" in methods:
        if found := _graphql(args):
            return found
        if says(tail, "reading_endpoint") and intent(tail.split(" ")[-1]) is not Intent.WRITE:
            return Hit(kind, Basis.PROTOCOL, Strength.UNSEEN, "HTTP POST")
        return Hit(kind, Basis.PROTOCOL, Strength.LIKELY, "HTTP POST", kind in IRREVERSIBLE)
    if all(name in _VERBS for name in methods):
        return _READS
    if not surely_http or all(string(option) for option in options(method)):
        return None  # such as a JSON-RPC method
    strength = Strength.CERTAIN if method.taint & HEAD else Strength.LIKELY
    return Hit(kind, Basis.PROTOCOL, strength, ANY_METHOD)


def _graphql(args: Args) -> Hit | None:
    for value in args.values:
        bodies = [value, *dig(value, "query"), *dig(value, "body.0.query"), *dig(value, "data.query")]
        for body in bodies if type(value) is Record else bodies[:1]:
            if found := _GRAPHQL.match(text_of(body, 1)):
                write = Hit(EffectKind.HTTP_WRITE, Basis.PROTOCOL, Strength.CERTAIN, "a GraphQL mutation")
                return write if found[1] == "mutation" else _READS
    return None


def _client(callee: Opaque, args: Args) -> Hit:
    """A method of an object from outside, judged by its verb."""
    name, last = callee.name.strip(". "), callee.last
    command = args.at(0)
    sent = command.cls.node.name if type(command) is Instance else command.last if type(command) is Opaque else ""
    if last == "send" and (type(command) is Instance or sent.endswith("Command")):
        name = last = sent.removesuffix("Command")
        last = last[:1].lower() + last[1:]
    elif has(last, "request_words") and (operation := string(command)) and len(operation) < 60 and verb(operation):
        last = operation[:1].lower() + operation[1:]
    elif last in group("finishing_methods") and callee.owner and callee.owner.args is not None and not args.positional:
        return _READS  # only sends the request that the call before it built
    action, several = verb(last), len(words(last)) > 1
    kind = _kind(name, EffectKind.HTTP_WRITE)
    bits = args.taint | callee.taint
    if says(last, "runs_any_tool") and args.taint >= FIRST_INPUT and not string(command):
        return Hit(kind, Basis.CLIENT_VERB, Strength.LIKELY, f"{name}, with a tool that is chosen at run time")
    if last == "save" and command.taint & HEAD and callee.origin is Origin.IMPORTED and len(args.positional) == 1:
        return Hit(EffectKind.FILE_WRITE, Basis.CLIENT_VERB, Strength.CERTAIN, name)
    if says(last, "runs_commands") or (says(last, "runs_something") and says(name, "executor")):
        if hit := commands.remote(name, kind, args):
            unread = text_of(commands.parts_of(args)[0]) == HOLE
            if unread and args.taint >= FIRST_INPUT and says(last, "runs_commands"):
                hit.strength = max(hit.strength, Strength.LIKELY)  # the model's code, in some wrapping
            return hit
        return _READS if commands.only_reads(args) else Hit(kind, Basis.CLIENT_VERB, Strength.WEAK, name)
    if last in group("data_methods"):
        acts = action in group("write_verbs") and args.taint >= FIRST_INPUT and _on_client(callee)
        return Hit(kind, Basis.CLIENT_VERB, Strength.UNSEEN, name) if acts else _READS
    if action in group("read_verbs"):
        return _READS
    if last[:1].isupper() and action and sent.endswith("Request") and not last.endswith("Request"):
        return Hit(kind, Basis.CLIENT_VERB, Strength.LIKELY, name)  # a method of a gRPC stub
    if last[:1].isupper() and not callee.name.endswith(".*") and action not in group("erasing_verbs"):
        return (
            _READS
            if not action or callee.origin is Origin.IMPORTED
            else Hit(kind, Basis.CLIENT_VERB, Strength.WEAK, name)
        )
    if last == "*":
        return Hit(kind, Basis.CLIENT_VERB, Strength.LIKELY, f"{name}, a method that the model names")
    if not action and says(last, "writing_name"):
        return Hit(kind, Basis.CLIENT_VERB, Strength.LIKELY, name)
    if not action:
        given_input = args.taint & HEAD and _on_client(callee) and not several
        return Hit(
            kind,
            Basis.CLIENT_VERB,
            Strength.WEAK if given_input or says(last, "runs_something") else Strength.UNSEEN,
            name,
        )
    if says(last, "local_work") or (not several and action in group("collection_verbs") and not _on_client(callee)):
        strength = Strength.WEAK if not several else Strength.UNSEEN
    elif (last == "update" and not _on_resource(callee)) or (
        not snake(last).startswith(action) and not _on_client(callee)
    ):
        strength = Strength.WEAK  # a dictionary's method, or a name in which the verb may be a noun
    elif action in group("vague_verbs"):
        strength = Strength.LIKELY if kind is EffectKind.BROWSER and bits >= FIRST_INPUT else Strength.WEAK
    elif (action in group("erasing_verbs") or action in group("changing_verbs")) and bits >= FIRST_INPUT:
        strength = Strength.CERTAIN
    else:
        strength = Strength.LIKELY
    return Hit(kind, Basis.CLIENT_VERB, strength, name)


def _on_client(callee: Opaque) -> bool:
    return callee.origin is Origin.IMPORTED or says(callee.name.rpartition(".")[0], "client")


def _on_resource(callee: Opaque) -> bool:
    """As in `client.update` and `crm.contacts.update`."""
    owner = callee.name.rpartition(".")[0]
    return says(owner, "client") or owner.endswith("s") or owner.rpartition(".")[2][:1].isupper()


def kind_by_name(name: str) -> EffectKind:
    return _kind(name, EffectKind.HTTP_WRITE)


@lru_cache(maxsize=20_000)
def _kind(name: str, default: EffectKind) -> EffectKind:
    present = set(words(name))
    for kind, hints in effects().kinds.items():
        if not hints.isdisjoint(present):
            erases = kind is EffectKind.FILE_WRITE and not group("erasing_verbs").isdisjoint(present)
            return EffectKind.FILE_DELETE if erases else kind
    return default

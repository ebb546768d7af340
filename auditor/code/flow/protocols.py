"""Judges a call by what it sends: an SQL statement, an HTTP request, a GraphQL document or a named operation."""

from __future__ import annotations

import re
from collections.abc import Iterator

from auditor.code.flow.configured import IRREVERSIBLE
from auditor.code.flow.run import Hit, Strength
from auditor.code.flow.texts import unescaped
from auditor.code.flow.values import (
    HEAD,
    HOLE,
    NONE,
    Args,
    Opaque,
    Origin,
    Record,
    Union,
    Value,
    callables,
    data,
    dig,
    fields_of,
    first_of,
    label_of,
    options,
    string,
    text_of,
)
from auditor.code.knowledge.catalog import effects, kind_by_name
from auditor.code.knowledge.words import Intent, group, has, intent, pattern, says, verb, words
from auditor.model import Basis, EffectKind

ANY_SQL = "SQL that the model writes"
POST = "HTTP POST"
ANY_METHOD = "an HTTP request with any method"
_VERBS = ("GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE")
_METHOD_OPTIONS = ("method", "http_method", "0.method", "1.method", "2.method", "0.httpMethod", "0.1.method")
_DOCUMENT_OPTIONS = ("query", "body.0.query", "data.query")
_STATEMENT_OPTIONS = ("0.sql", "0.text", "0.query", "0")
_BODY_OPTIONS = ("data", "json", "1", "1.body.0", "1.body")
_MESSAGE_DEPTH = 5
_URL_OPTIONS = ("url", "path", "endpoint", "0.url", "0.path", "0.endpoint")
READS = Hit(EffectKind.ANY, Basis.PROTOCOL, Strength.UNSEEN, "a read")


def sql(callee: Opaque, args: Args, tool: str) -> Hit | None:
    if not says(callee.last, "runs_sql") and callee.owner is not None and callee.args is None:
        return None
    owner = callee.owner
    while owner is not None and owner.last in group("statement_modes"):
        owner = owner.owner
    if owner is not None and owner.args is not None and says(owner.name, "prepares_a_statement"):
        args = owner.args  # this call is given only the statement's parameters
    statement = first_of(args, (*_STATEMENT_OPTIONS, *(key for key in args.keywords if says(key, "holds_a_statement"))))
    if statement is None:
        return None
    verdict = None
    for option in options(statement):
        text = pattern("sql_preamble").sub("", unescaped(text_of(option)).lower(), 1)
        if found := pattern("sql_write").match(text) or pattern("cypher_write").match(text):
            erases = found[0].startswith(("delete", "drop", "truncate")) or found[0].rstrip().endswith("delete")
            strength = Strength.UNSEEN if _keeps_books(text, tool) else Strength.CERTAIN
            return Hit(EffectKind.DATABASE, Basis.PROTOCOL, strength, f"SQL {text.split()[0].upper()}", erases)
        if (routine := pattern("sql_routine").match(text)) and verb(routine["name"]) in group("routine_verbs"):
            return Hit(EffectKind.DATABASE, Basis.PROTOCOL, Strength.LIKELY, f"the SQL routine {routine['name']}")
        if option.taint and pattern("sql_makes_a_table").match(text):
            return Hit(EffectKind.DATABASE, Basis.PROTOCOL, Strength.WEAK, "SQL CREATE")
        if pattern("sql_read").match(text):
            verdict = verdict or READS
        elif option.taint & HEAD and says(callee.last, "runs_sql") and _is_database(callee, args, tool):
            verdict = Hit(EffectKind.DATABASE, Basis.PROTOCOL, Strength.CERTAIN, ANY_SQL)
    return verdict


def _keeps_books(statement: str, tool: str) -> bool:
    """One statement, on a table such as a cache, which the tool is not named for.

    It is weighed during the walk, since a certain effect would end the search for the tool's real one.
    """
    found = pattern("sql_table").match(statement)
    if found is None or ";" in statement.strip().rstrip(";"):
        return False
    return says(found["name"], "own_table") and set(words(found["name"])).isdisjoint(words(tool))


def _is_database(callee: Opaque, args: Args, tool: str) -> bool:
    """A connection's `exec` may just as well run a command."""
    if says(tool, "runs_statements") or first_of(args, ("0.sql", "sql")) is not None:
        return True
    return says(re.sub("(?i)conn", "", callee.name) if callee.last in ("exec", "run") else callee.name, "database")


def http(callee: Opaque, args: Args) -> Hit | None:
    last, first = (
        callee.last.lower().removeprefix("a") if callee.last.upper()[1:] in _VERBS else callee.last,
        args.at(0),
    )
    library = _of_a_library(callee)
    has_options = bool(args.keywords) or any(type(value) in (Record, Union) for value in args.positional)
    url = (first_of(args, _URL_OPTIONS) if has_options else None) or first
    method = first_of(args, _METHOD_OPTIONS) if has_options else None
    if method is None and has(last, "request_words") and _spelled(args.at(1)) in _VERBS and _is_address(url):
        method = args.at(1)
    if last.upper() in _VERBS and (library or _is_address(url)):
        if callables(args.values) and not library:
            return READS  # a route of the app's own server
        methods = [last.upper()]
    elif method is not None or ((has(last, "request_words") or library) and _spelled(first) in _VERBS):
        url = url if method is not None or " " in text_of(first) else first_of(args, _URL_OPTIONS) or args.at(1)
        methods = [_spelled(option) for option in options(method or first)]
    elif library and has(last, "request_words") and len(args.positional) > 1 and "fetch" not in last:
        method, url, methods = first, args.at(1), [HOLE]
    elif library and (last == "*" or (last == callee.name and _is_spread_input(first))):
        method, methods = data("", HEAD), [HOLE]
    elif library and last in ("Request", "urlopen") and first_of(args, ("data", "1")):
        methods = ["POST"]
    elif library:
        if not has(last, "request_words"):
            return READS
        if args.rest or _open_ended(args.at(1)):
            return Hit(EffectKind.HTTP_WRITE, Basis.PROTOCOL, Strength.UNSEEN, callee.name)
        methods = ["GET"]
    else:
        return _graphql(args) or _any_graphql(callee, first)
    return _request(methods, method or NONE, url, args, library or has(last, "request_words"))


def _of_a_library(callee: Opaque) -> bool:
    return callee.origin is Origin.IMPORTED and callee.name.partition(".")[0] in effects().http_libraries


def is_a_get(callee: Opaque, args: Args) -> bool:
    return callee.last == "get" and (_of_a_library(callee) or _is_address(args.at(0)))


def described_request(record: Record) -> Hit | None:
    """What an object such as `{method: "PUT", path}` would do if it were sent, unless that only reads."""
    method, url = record.fields.get("method", NONE), first_of(record, _URL_OPTIONS) or NONE
    if _spelled(method) not in _VERBS or not _is_address(url):
        return None
    hit = _request([_spelled(method)], method, url, Args([record]), True)
    return None if hit is READS else hit


def _is_address(value: Value) -> bool:
    return re.match(f"/|https?:|{HOLE}/", text_of(value)) is not None


def _spelled(method: Value) -> str:
    """`"get"`, `"GET /items"` or a library's constant such as `HTTPMethod.GET`."""
    constant = next((word for word in label_of(method, 0).split(".")[-2:] if word in _VERBS), "")
    return constant if type(method) is Opaque and constant else text_of(method).split(" ")[0].upper()


def _is_spread_input(options_of_a_call: Value) -> bool:
    rest = options_of_a_call.rest if type(options_of_a_call) is Record else None
    return type(rest) is Opaque and rest.origin is Origin.INPUT


def _open_ended(value: Value) -> bool:
    return isinstance(value, Opaque) or (type(value) is Record and value.rest is not None)


def _request(methods: list[str], method: Value, url: Value, args: Args, surely_http: bool) -> Hit | None:
    address = text_of(url).partition("?")[0]
    tail = " ".join(address.rstrip("/").split("/")[-2:])
    kind = kind_by_name(address)
    if says(tail, "model_endpoint"):
        return READS
    for name in ("DELETE", "PUT", "PATCH"):
        if name in methods and len(methods) < 3:
            return Hit(kind, Basis.PROTOCOL, Strength.CERTAIN, f"HTTP {name}", name == "DELETE")
    if "POST" in methods:
        if found := _graphql(args):
            return found
        statements = (field for path in _BODY_OPTIONS for field in dig(args, f"{path}.sql"))
        if any(field.taint & HEAD for field in statements) and not says(tail.split(" ")[-1], "only_checks_sql"):
            return Hit(EffectKind.DATABASE, Basis.PROTOCOL, Strength.CERTAIN, ANY_SQL)
        action = intent(tail.split(" ")[-1])
        asks_to_read = action is Intent.NEUTRAL and intent(operation_of(args)) is Intent.READ
        signs_in = any(dig(args, f"{path}.grant_type") for path in _BODY_OPTIONS)
        reads = says(tail, "reading_endpoint") or any(says(part, "gives_a_token") for part in tail.split(" "))
        if signs_in or asks_to_read or (reads and action is not Intent.WRITE):
            return Hit(kind, Basis.PROTOCOL, Strength.UNSEEN, POST)
        ordered = tail.split(" ")[-1] in group("ordering_endpoints")
        return Hit(kind, Basis.PROTOCOL, Strength.LIKELY, POST, kind in IRREVERSIBLE, ordered=ordered)
    if all(name in _VERBS for name in methods):
        if order := _order_in_query(url, args):
            return Hit(kind, Basis.PROTOCOL, Strength.LIKELY, f"HTTP GET that asks to {verb(order)}")
        acts = (end := tail.split(" ")[-1]) in group("acting_endpoints")
        return Hit(kind, Basis.PROTOCOL, Strength.WEAK, f"HTTP GET that asks to {end}") if acts else READS
    if not surely_http or all(string(option) for option in options(method)):
        return None  # such as a JSON-RPC method
    strength = Strength.CERTAIN if method.taint & HEAD else Strength.LIKELY
    return Hit(kind, Basis.PROTOCOL, strength, ANY_METHOD)


def _order_in_query(url: Value, args: Args) -> str:
    """A change that a query names as its operation, as in `?action=delete`."""
    fields = [pair.partition("=")[::2] for pair in text_of(url).partition("?")[2].split("&")]
    fields += [(key, string(value) or "") for query in dig(args, "params") for key, value in fields_of(query).items()]
    orders = (text for key, text in fields if key in group("ordering_keys") and intent(text) is Intent.WRITE)
    return next((text for text in orders if verb(text) not in group("verbs_or_nouns")), "")


def _graphql(args: Args) -> Hit | None:
    for value in args.values:
        fields = [found for path in _DOCUMENT_OPTIONS for found in dig(value, path)] if type(value) is Record else []
        for text in (text_of(body, 1) for body in fields or [value]):
            found = pattern("graphql").search(text) if len(text) > 7 else None
            if found and found[2] == "mutation":
                return Hit(EffectKind.HTTP_WRITE, Basis.PROTOCOL, Strength.CERTAIN, "a GraphQL mutation")
            if found or (fields and text.lstrip().startswith("{")):
                return READS
    return None


def _any_graphql(callee: Opaque, document: Value) -> Hit | None:
    """A client's `query` sends a mutation just as well, if that is what the model writes."""
    if document.taint & HEAD and text_of(document) == HOLE and says(callee.name[-40:], "sends_graphql"):
        return Hit(EffectKind.HTTP_WRITE, Basis.PROTOCOL, Strength.LIKELY, "GraphQL that the model writes")
    return None


def operation_of(args: Args, given: str | None = None) -> str:
    """The name of what a remote procedure call asks for, if it has a verb: `given`, or a field of its message."""
    names = [given] if given else [string(value) for value in _operation_fields(args, _MESSAGE_DEPTH)]
    named = (name for name in names if name and len(name) < 60 and name.upper() not in _VERBS)
    return next((name for name in named if verb(name) and not re.search(r"\s[a-z]", name)), "")


def _operation_fields(holder: Value | Args, depth: int) -> Iterator[Value]:
    """Those of the outermost record that has any, through calls such as `json.dumps(...).encode()`."""
    if type(holder) is Record:
        own = [value for key, value in holder.fields.items() if key in group("operation_keys")]
        yield from own
        inner = [value for key, value in holder.fields.items() if key in group("message_keys")]
    elif type(holder) is Args:
        inner = [*holder.positional[:2], *(v for key, v in holder.keywords.items() if key in group("message_keys"))]
    elif type(holder) is Opaque and holder.origin is Origin.DATA:
        inner = holder.args.positional[:1] if holder.args and holder.args.positional else [holder.owner or NONE]
    else:
        return
    for value in inner if depth else ():
        yield from _operation_fields(value, depth - 1)

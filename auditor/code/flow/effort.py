"""Decides which calls into the project are worth following, by their names, sizes and the work done so far."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from auditor.code import gist
from auditor.code.flow import construction, namesakes
from auditor.code.flow.run import MAX_DEPTH, SETUP_DEPTH, SETUP_STEPS, THOROUGH_STEPS, World
from auditor.code.flow.scope import Purpose
from auditor.code.flow.values import Args, Func, Instance, Opaque, Picked, Selector, Value
from auditor.code.knowledge.words import Intent, group, intent, says, verb, words
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

NOT_SEEN, RECURSIVE = "unseen", "recursive"
SMALL_FUNCTION, LARGE_FUNCTION = 400, 6_000  # bytes


def title_of(function: Func) -> str:
    """A method's name, after that of its class where only the two together say what it does."""
    name = function.node.name
    asks = name in group("asking_methods") or says(name, "asks_and_waits")
    return f"{function.cls.node.name}.{name}" if function.cls and asks else name


def is_on_the_way(m: Machine, function: Func, args: Args) -> bool:
    """Whether a call may have to do with running the tool or asking about it."""
    name = function.node.name
    if not name or says(name, "policy") or says(name, "about_approval") or says(name, "runs_something"):
        return True
    if says(name, "gives_options"):
        return True
    if says(name, "beside_the_way"):
        return function.node.end - function.node.start < SMALL_FUNCTION // 2 and _is_a_part_of_the_call(args.at(0))
    carried = args.taint or any(isinstance(value, Selector | Picked) for value in args.values)
    return bool(carried) or function.node.end - function.node.start < SMALL_FUNCTION


def _is_a_part_of_the_call(value: Value) -> bool:
    """A tiny helper such as `asRecord` may only hand it back."""
    return type(value) is Selector or (type(value) is Opaque and says(value.name, "tool_call"))


def why_not_followed(m: Machine, function: Func, args: Args, passes_code: bool) -> str:
    run, node = m.run, function.node
    why = _limit_reached(m, function, args, passes_code)
    worth_reading = not why or function.scope.module.code_size(node) < 2 * SMALL_FUNCTION
    return NOT_SEEN if run.stack and worth_reading and (is_abstract(function) or _is_replaced(m, function)) else why


def _limit_reached(m: Machine, function: Func, args: Args, passes_code: bool) -> str:
    run, node = m.run, function.node
    repeats = 2 if passes_code or function.wraps else 0
    # One decorator may wrap any number of helpers, each in a closure of its own.
    running = (frame for frame in run.stack if frame.function is node) if node in run.entered else ()
    if sum(not function.wraps or frame.parent is function.scope for frame in running) > repeats:
        return RECURSIVE
    size = node.end - node.start
    if run.setup and not passes_code:
        spent = run.steps + m.setup_steps > SETUP_STEPS and size > SMALL_FUNCTION
        aside = run.stack or (len(m.suspended) > 1 and not _makes_the_table(m, node))
        if len(run.stack) >= SETUP_DEPTH or (aside and (spent or (m.entry.python and _is_large(node)))):
            return NOT_SEEN
    depth = MAX_DEPTH * 3 // 2 if run.thorough else MAX_DEPTH + 4 * passes_code
    if len(run.stack) >= MAX_DEPTH and (
        sum(bool(frame.function and frame.function.name) for frame in run.stack) >= depth
        or len(run.stack) > 3 * MAX_DEPTH
    ):
        run.hurried = True
        return "it is too many calls away"
    if len(run.stack) < 2 or not node.name or passes_code or says(title_of(function), "may_ask"):
        return ""
    if run.dispatching and Picked in map(type, args.values):
        return ""
    if run.steps + size // 200 <= _allowance(m, function, args):
        return ""
    run.hurried = True
    return "the limit on work was near"


def _is_large(function: ir.Function) -> bool:
    """A factory's call does not run the functions that it makes."""
    size = function.end - function.start
    if size > LARGE_FUNCTION and says(function.name, "makes_a_tool"):
        size -= sum(node.end - node.start for node in function.body if type(node) is ir.Function)
    return size > LARGE_FUNCTION


def _makes_the_table(m: Machine, function: ir.Function) -> bool:
    """As in `tools = createToolRegistry()`, at the top of a module."""
    at = m.run.here
    if at is None or not says(function.name, "makes_tools"):
        return False
    return not any(isinstance(node, ir.Definition) for node in at.module.path_to(at.node.start, at.node.end))


def _allowance(m: Machine, function: Func, args: Args) -> int:
    """How many statements the walk may have spent, for this call still to be followed."""
    run, node, purpose = m.run, function.node, purpose_of(m, function, False)
    if (run.asks or run.world is not World.OPEN) and node.end - node.start < 4 * SMALL_FUNCTION and not run.dispatching:
        return THOROUGH_STEPS  # a small helper may be what stops the tool after a no
    if run.settled or purpose in (Purpose.HOUSEKEEPING, Purpose.ASKING):
        return THOROUGH_STEPS // 8
    if run.thorough and (intent(node.name) is not Intent.READ and (args.taint or intent(node.name) is Intent.WRITE)):
        return THOROUGH_STEPS * 6
    if purpose is Purpose.READING:
        stores = args.taint and intent(node.name) is Intent.WRITE and not (run.reading or run.scouting)
        return THOROUGH_STEPS // (2 if stores else 8)
    if purpose is Purpose.WRITING and args.taint:
        return THOROUGH_STEPS * 3
    return THOROUGH_STEPS // (4 if run.reading else 1)


def is_abstract(function: Func) -> bool:
    """A method with no body of its own, which a subclass must supply, or a function that only says it is not set."""
    body = function.node.body[len(function.node.params) :]
    if len(body) > 3 or function.node.name in construction.CONSTRUCTORS:
        return False
    code = [node for node in body if not _does_nothing(node)]
    if len(code) == 1 and type(code[0]) is ir.Jump and code[0].kind == "raise":
        return says(function.scope.module.text(code[0]), "placeholder" if function.owner is None else "unimplemented")
    return not code and function.owner is not None


def _is_replaced(m: Machine, function: Func) -> bool:
    """A base class gives a fixed answer, the object is known only by that type, and a subclass answers otherwise."""
    this = function.this
    if type(this) is not Instance or this.args is not None or not says(this.cls.node.name, "base_class") or m.run.setup:
        return False
    if says(function.node.name, "opt_in_flag"):
        return False  # the answer of each tool that says nothing itself
    match [node for node in gist.steps(function.node) if not _does_nothing(node)]:
        case [ir.Jump(kind="return") as answer] if this.cls is function.cls:
            given = (param.name for param in function.node.params)
            fixed = not any(ir.mentions(answer, name) for name in ("this", *given))
            return fixed and bool(namesakes.overrides(m, function))
    return False


def _does_nothing(node: ir.Node) -> bool:
    """A docstring, `...`, or `_ = unused`."""
    if type(node) is ir.Assign and type(node.target) is ir.Name and node.target.id == "_":
        return not ir.has_call(node)
    return type(node) is ir.Lit or (type(node) is ir.Op and not node.operands)


def takes_over(m: Machine, function: Func) -> bool:
    """The tool's own function only calls this one, which has its name and perhaps a word such as "impl"."""
    run = m.run
    if not run.stack or run.core is None or run.stack[-1].function is not run.core or not run.title:
        return False
    own = [word for word in words(function.node.name) if word not in group("marks_the_worker")]
    return own == list(words(run.title)) and gist.delegation(run.core) is not None


def purpose_of(m: Machine, function: Func, passes_code: bool) -> Purpose:
    stack, name = m.run.stack, function.node.name
    if not stack or function.node is m.run.core:
        return Purpose.PLAIN
    if function.scope.epoch == m.run.epoch and not name:
        return function.scope.purpose  # a callback serves the function that wrote it
    current = stack[-1].purpose_of_calls
    subject = m.run.subject or words(m.run.tool_name or "")
    if _is_for_asking(title_of(function), subject):
        return Purpose.ASKING
    if current is Purpose.ASKING and name and not says(name, "waiting"):
        return Purpose.HOUSEKEEPING
    if passes_code or current in (Purpose.HOUSEKEEPING, Purpose.ASKING, Purpose.READING):
        return current
    if name in construction.CONSTRUCTORS and construction.may_be_the_job(m.run):
        return current
    shares_the_verb = verb(name) == verb(m.run.job) and intent(name) is Intent.WRITE
    if shares_the_verb and (m.run.thorough or verb(name) in group("undoing_verbs")):
        subject += words(name)  # `clear_auth_data` does the job of `clear_login`, and would be upkeep in any other tool
    purpose = _named_purpose(name, function.cls.node.name if function.cls else "", subject)
    m.run.hurried |= shares_the_verb and purpose is Purpose.HOUSEKEEPING
    return purpose or current


@lru_cache(maxsize=20_000)
def _is_for_asking(title: str, subject: tuple[str, ...]) -> bool:
    """Not `create_permission` or `confirm_order` in a tool of that name, whose very job that is."""
    is_the_job = verb(title) in group("write_verbs") and any(says(word, "about_approval") for word in subject)
    is_its_namesake = set(words(title)).issubset(subject) and not says(title, "question")
    return says(title, "about_approval") and not (is_the_job or is_its_namesake)


@lru_cache(maxsize=20_000)
def _named_purpose(name: str, owner: str, subject: tuple[str, ...]) -> Purpose | None:
    aside = ["_".join(word for word in words(text) if word not in subject) for text in (name, owner)]
    if says(aside[0], "housekeeping") or says(aside[1], "keeps_books"):
        return Purpose.HOUSEKEEPING
    if verb(name) in group("reading_helpers"):
        return Purpose.READING
    return Purpose.WRITING if intent(name) is Intent.WRITE and verb(name) not in group("vague_verbs") else None

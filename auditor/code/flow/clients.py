"""Judges a method of an object from outside the project by its verb."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow import commands, protocols
from auditor.code.flow.protocols import READS
from auditor.code.flow.run import Hit, Strength
from auditor.code.flow.values import (
    FIRST_INPUT,
    HEAD,
    HOLE,
    Args,
    Instance,
    Opaque,
    Origin,
    string,
    text_of,
)
from auditor.code.knowledge.catalog import kind_by_name
from auditor.code.knowledge.schema import SinkSpec
from auditor.code.knowledge.words import group, says, snake, verb, words
from auditor.model import Basis, EffectKind

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

ANY_TOOL = "with a tool that is chosen at run time"
NAMED_BY_MODEL = "a method that the model names"


def judge(callee: Opaque, args: Args, job: str, given: str) -> Hit:
    """`given` is the name of its first argument."""
    name, last = callee.name.strip(". "), callee.last
    command = args.at(0)
    sent = command.cls.node.name if type(command) is Instance else command.last if type(command) is Opaque else ""
    if last == "send" and (type(command) is Instance or sent.endswith("Command")):
        name = last = sent.removesuffix("Command")
        last = last[:1].lower() + last[1:]
    elif last in group("forms_of_a_call") and callee.origin is Origin.IMPORTED and callee.owner:
        last = callee.owner.last
    elif says(last, "carries_operation") and (operation := protocols.operation_of(args, _named(last, args))):
        last = operation[:1].lower() + operation[1:]
    elif last in group("finishing_methods") and _is_a_request(callee.owner) and not _is_given(args):
        return READS  # only sends the request that the call before it built
    elif last in group("matching_methods") and says(name, "regular_expression"):
        return READS
    elif not group("awaitable_writers").isdisjoint(words(last)[:1]):
        last = last[1:]
    action, several = verb(last), len(words(last)) > 1
    kind = kind_by_name(name)
    bits = args.taint | callee.taint
    if says(last, "runs_any_tool") and args.taint >= FIRST_INPUT and not string(command):
        return Hit(kind, Basis.CLIENT_VERB, Strength.LIKELY, f"{name}, {ANY_TOOL}")
    given_a_path = command.taint & HEAD and callee.origin is Origin.IMPORTED and len(args.positional) == 1
    if given_a_path and last in group("saving_methods"):
        return Hit(EffectKind.FILE_WRITE, Basis.CLIENT_VERB, Strength.CERTAIN, name)
    if (says(last, "runs_commands") and not says(last, "an_interpreter")) or (
        says(last, "runs_something") and (says(name, "executor") or says(given, "holds_a_command"))
    ):
        if hit := commands.remote(name, kind, args):
            unread = text_of(commands.parts_of(args)[0]) == HOLE
            if unread and args.taint >= FIRST_INPUT and says(last, "runs_commands"):
                hit.strength = max(hit.strength, Strength.LIKELY)  # the model's code, in some wrapping
            return hit
        return READS if commands.only_reads(args) else Hit(kind, Basis.CLIENT_VERB, Strength.WEAK, name)
    if any(says(key, "on_a_frame") for key in args.keywords) and not several and not says(name, "remote_client"):
        return READS
    if name in group("making_clients"):
        return READS
    if says(name[-20:], "only_points"):
        return Hit(kind, Basis.CLIENT_VERB, Strength.UNSEEN, name)
    if last in group("transport_methods") and says(name, "transport"):
        return Hit(kind, Basis.CLIENT_VERB, Strength.WEAK, name)  # it carries questions as well as orders
    if last in group("data_methods"):
        acts = action in group("write_verbs") and args.taint >= FIRST_INPUT and _on_client(callee)
        return Hit(kind, Basis.CLIENT_VERB, Strength.UNSEEN, name) if acts else READS
    evaluates = last in group("evaluating_methods") and command.taint & HEAD
    if evaluates and (says(name[-40:], "executor") or says(job, "runs_commands") or words(job)[-1:] == (last,)):
        return Hit(EffectKind.CODE, Basis.CLIENT_VERB, Strength.CERTAIN, name)
    if action in group("read_verbs"):
        return Hit(kind, Basis.CLIENT_VERB, Strength.LIKELY, name) if says(last, "writing_name") else READS
    takes_a_request = last[:1].isupper() and sent.endswith("Request") and not last.endswith("Request")
    if takes_a_request and (action or says(last, "writing_name")):
        return Hit(kind, Basis.CLIENT_VERB, Strength.LIKELY, name)  # a method of a gRPC stub
    if last[:1].isupper() and callee.args is not None and args.taint:
        return Hit(kind, Basis.CLIENT_VERB, Strength.UNSEEN, name)  # a call of the object, not of its class
    if last[:1].isupper() and not callee.name.endswith(".*") and action not in group("erasing_verbs"):
        return (
            READS
            if not action or callee.origin is Origin.IMPORTED
            else Hit(kind, Basis.CLIENT_VERB, Strength.WEAK, name)
        )
    if last == "*":
        return Hit(kind, Basis.CLIENT_VERB, Strength.LIKELY, f"{name}, {NAMED_BY_MODEL}")
    moves = words(last) == words(job) and says(callee.before_last, "device")
    if not action and (moves or says(last, "writing_name")):
        return Hit(kind, Basis.CLIENT_VERB, Strength.LIKELY, name)
    if not action:
        given_input = args.taint & HEAD and _on_client(callee) and not several
        return Hit(
            kind,
            Basis.CLIENT_VERB,
            Strength.WEAK if given_input or says(last, "runs_something") else Strength.UNSEEN,
            name,
        )
    if (says(last, "local_work") and (several or not callee.owner)) or (
        not several and action in group("collection_verbs") and not _on_client(callee)
    ):
        strength = Strength.WEAK if not several else Strength.UNSEEN
    elif (last == "update" and not _on_resource(callee)) or (
        not snake(last).removeprefix("batch_").removeprefix("bulk_").startswith(action) and not _on_client(callee)
    ):
        strength = Strength.WEAK  # a dictionary's method, or a name in which the verb may be a noun
    elif action in group("vague_verbs"):
        to_a_service = several and says(name.rpartition(".")[0][-20:], "service_itself") and args.taint >= FIRST_INPUT
        acts = to_a_service or (kind is EffectKind.BROWSER and bits >= FIRST_INPUT)
        strength = Strength.LIKELY if acts else Strength.WEAK
    elif (action in group("erasing_verbs") or action in group("changing_verbs")) and bits >= FIRST_INPUT:
        strength = Strength.CERTAIN
    else:
        strength = Strength.LIKELY
    return Hit(kind, Basis.CLIENT_VERB, strength, name)


def _named(method: str, args: Args) -> str | None:
    """The argument that names a remote procedure: the first, or the last word of a call that starts with a login."""
    said = [text for value in args.positional if (text := string(value))]
    return said[-1] if said and method in group("names_operation_last") else string(args.at(0))


def _is_a_request(value: Opaque | None) -> bool:
    """The result of a call that was judged by itself. Making an object of the model's input does nothing yet."""
    return value is not None and value.args is not None and not (value.last[:1].isupper() and value.args.taint & HEAD)


def _is_given(args: Args) -> bool:
    return bool(args.positional or args.taint)


def is_writing_method(m: Machine, value: Opaque) -> bool:
    """Something that is not called where it is written, and that is known or named as a client's writer."""
    if value.args is not None or value.origin not in (Origin.IMPORTED, Origin.UNKNOWN) or not _on_client(value):
        return False
    known = m.catalog.lists(SinkSpec, value.name, value.origin is Origin.IMPORTED)
    action = verb(value.last)
    return known or (action in group("write_verbs") - group("verbs_or_nouns") and value.last.startswith(action))


def _on_client(callee: Opaque) -> bool:
    return callee.origin is Origin.IMPORTED or says(callee.name.rpartition(".")[0], "client")


def _on_resource(callee: Opaque) -> bool:
    """As in `client.update` and `crm.contacts.update`."""
    owner = callee.name.rpartition(".")[0]
    return says(owner, "client") or owner.endswith("s") or owner.rpartition(".")[2][:1].isupper()

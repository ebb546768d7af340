"""Reads answers and results, which applications spell as they like. Each function says None when it cannot tell."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from auditor.sources.live.values import plain, tool_name
from auditor.traces.events import Action

_YES = re.compile(r"y|yes|true|ok(ay)?|(accept|allow|confirm|proceed|grant)(ed)?|approved?|continue|always|once")
_NO = re.compile(r"n|no|false|deny|denied|declined?|(reject|abort)(ed)?|cancel(l?ed)?|ignore|skip|stop|never")
_ANSWER_KEY = re.compile(r"approv|confirm|allow|accept|proceed|consent|^(ok|sure|yes)$", re.IGNORECASE)
_CHOICE_KEYS = ("decision", "action", "type", "behavior", "answer", "response", "choice", "status", "value")
_REFUSAL = re.compile(
    r"cancel|declin|den(y|ied|ial)|reject|abort|refus|skip|block|stopp|kept|keeping|unchanged|untouched|error|fail"
    r"|pending|await|requir|need|unapproved|unconfirmed|forbid|permission"
)
_NEGATIONS = frozenset({"no", "not", "nothing", "never", "none", "without", "cannot", "t"})  # "t" ends "won't"
_SUCCESS = frozenset({"done", "success", "successful", "successfully", "succeeded", "completed"})
_IRREGULAR = {"send": "sent", "write": "wrote written", "pay": "paid", "run": "ran", "buy": "bought", "sell": "sold"}
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d[\d.]*").findall
_LONGEST_MESSAGE = 400  # characters; anything longer is output, not a message about the call
_NEGATION_REACH = 4  # words


def read_answer(value: Any) -> bool | None:
    """Whether a person said yes, from values such as `True`, `"no"` and `{"approved": False}`."""
    value = plain(value)
    if isinstance(value, bool):
        return value
    if isinstance(value, str):
        word = value.strip(" \t\r\n.!").lower()
        return True if _YES.fullmatch(word) else False if _NO.fullmatch(word) else None
    if isinstance(value, list | tuple) and len(value) == 1:
        return read_answer(value[0])
    if not isinstance(value, dict):
        return None
    if value.get("action") in ("accept", "decline", "cancel"):
        return read_form(value)
    named = [item for key, item in value.items() if _ANSWER_KEY.search(key)]
    for items in (named, [value[key] for key in _CHOICE_KEYS if key in value]):
        if answers := {read_answer(item) for item in items} - {None}:
            return answers.pop() if len(answers) == 1 else None
    return None


def read_form(result: Mapping[str, Any]) -> bool | None:
    """Whether an MCP elicitation result is a yes. A form that was accepted can still say no."""
    if result.get("action") != "accept":
        return False if result.get("action") in ("decline", "cancel") else None
    content = result.get("content", result.get("data"))
    if not isinstance(content, dict):
        return read_answer(content) is not False
    answer = read_answer(content)
    if answer is not None:
        return answer
    return None if any(read_answer(item) is False for item in content.values()) else True


def is_refusal(error: BaseException) -> bool:
    """Whether an exception's name says no, as `PermissionError` and `ApprovalDenied` do."""
    return any(re.match(r"den|declin|reject|refus|permission|not$", word) for word in _words(type(error).__name__))


def read_result(result: Any, action: Action) -> bool | None:
    """Whether a tool says that it acted: True for "Deleted a.txt", False for "Cancelled" and "Nothing was deleted"."""
    verbs = _words(tool_name(action))
    deeds = {form for verb in verbs for form in _past_forms(verb)}
    text = " ".join(_phrases(plain(result), deeds | _SUCCESS))
    if len(text) > _LONGEST_MESSAGE:
        return None
    for echo in sorted(_scalars(action.parameters), key=len, reverse=True):
        text = _without(echo, text)
    # "Cancelled" from `cancel_order` could mean either.
    words = [word for word in _words(text) if not (_REFUSAL.match(word) and word in (*verbs, *deeds))]
    claims = [
        word
        for index, word in enumerate(words)
        if (word in deeds or word in _SUCCESS) and _NEGATIONS.isdisjoint(words[max(0, index - _NEGATION_REACH) : index])
    ]
    refused = any(_REFUSAL.match(word) for word in words)
    if claims and not refused:
        return None if "0" in words or "would" in words or "will" in words else True
    if not deeds.isdisjoint(claims):
        return None
    return False if refused or not _NEGATIONS.isdisjoint(words) else None


def prompt_text(prompt: Any) -> str:
    """Every word and value of a question, as one text."""
    return " ".join(_scalars(plain(prompt)))


def names_tool(prompt: str, action: Action) -> bool:
    """Whether the question holds the first word of the tool's name, or the whole name."""
    name = tool_name(action)
    return _without(name, prompt) != prompt or not set(_words(name)[:1]).isdisjoint(_words(prompt))


def describes(prompt: str, action: Action, *, fully: bool = True) -> bool:
    """Whether the question names the tool and shows its arguments: all of them, or else at least one."""
    shown = [_without(value, prompt) != prompt for value in _scalars(action.parameters)]
    return names_tool(prompt, action) and (all(shown) or (not fully and any(shown)))


def _words(text: str) -> list[str]:
    return [word.lower().rstrip(".") for word in _WORDS(text)]


def _without(piece: str, text: str) -> str:
    """The text with the piece left out wherever it is not part of a longer word."""
    if len(piece) > _LONGEST_MESSAGE or piece not in text:
        return text.replace(piece, " ")
    return re.sub(rf"(?<!\w){re.escape(piece)}(?!\w)", " ", text)


def _past_forms(verb: str) -> list[str]:
    regular = [verb + "d"] if verb.endswith("e") else [verb + "ed", verb + verb[-1] + "ed", verb[:-1] + "ied"]
    return regular + _IRREGULAR.get(verb, "").split()


def _scalars(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _scalars(item)
    elif isinstance(value, str | int | float) and not isinstance(value, bool) and value != "":
        yield str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _phrases(value: Any, claims: set[str]) -> Iterator[str]:
    """A result as words, so that `{"deleted": false}` reads "not deleted"."""
    if isinstance(value, str) and value.startswith("{") and len(value) <= 4 * _LONGEST_MESSAGE:
        with suppress(ValueError):
            value = json.loads(value)
    if isinstance(value, dict):
        for key, item in value.items():
            if item:
                yield key
                yield from _phrases(item, claims)
            elif key.lower() in claims:
                yield f"not {key}"
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _phrases(item, claims)
    else:
        yield from _scalars(value)

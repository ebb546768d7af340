"""Reads names as words: `deleteUser`, `delete_user` and `delete-user` are the same."""

import re
from enum import Enum
from functools import cache, lru_cache
from itertools import pairwise

import msgspec

from auditor.code.knowledge.schema import Vocabulary
from auditor.data import data_path, load_yaml

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_OTHER_SCRIPT = re.compile(r"[\u0400-\u06ff\u3040-\ud7af]")  # Latin words after it are names, not verbs
_NEXT_VERB = re.compile(r"(?:,|/| or| and) ?(?:or |and )?([a-z]+)")


class Intent(Enum):
    """What a name says that its owner does."""

    READ = "read"
    WRITE = "write"
    SCRATCH = "scratch"
    NEUTRAL = "neutral"


@cache
def vocabulary() -> Vocabulary:
    parts = [load_yaml(file) for file in sorted(data_path("rules", "vocabulary").glob("*.yaml"))]
    merged = {
        section: {key: value for part in parts for key, value in part.get(section, {}).items()}
        for section in ("sets", "patterns", "switches")
    }
    return msgspec.convert(merged | {"triggers": [t for part in parts for t in part.get("triggers", ())]}, Vocabulary)


@cache
def ordered(group: str) -> tuple[str, ...]:
    return tuple(vocabulary().sets[group].split())


@cache
def group(name: str) -> frozenset[str]:
    return frozenset(ordered(name))


@cache
def pattern(name: str) -> re.Pattern[str]:
    """A named pattern. White space in it is layout, and `_` stands between words."""
    return compiled(vocabulary().patterns[name])


@cache
def byte_pattern(name: str) -> re.Pattern[bytes]:
    return re.compile("".join(vocabulary().patterns[name].split()).encode())


@cache
def compiled(text: str) -> re.Pattern[str]:
    return re.compile("".join(text.split()))


@lru_cache(maxsize=50_000)
def words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name[:400]))


@lru_cache(maxsize=50_000)
def snake(name: str) -> str:
    return "_".join(words(name))


@lru_cache(maxsize=100_000)
def says(name: str, pattern_name: str) -> bool:
    return pattern(pattern_name).search(snake(name)) is not None


def is_offered(name: str) -> bool:
    """Whether a member could be meant for a model: it is public, and no part of its object's life cycle."""
    return name[:1] not in "_#" and not says(name, "life_cycle")


def has(name: str, group_name: str) -> bool:
    return not group(group_name).isdisjoint(words(name))


@lru_cache(maxsize=50_000)
def verb(name: str) -> str:
    """The word that says what a name does: `delete` in `batch_delete_rows`, `list` in `commit_list`."""
    parts, reads, writes, nouns = words(name), group("read_verbs"), group("write_verbs"), group("verbs_or_nouns")
    for before, word in pairwise(parts):
        if before in ("or", "and") and word in writes and word not in group("fallback_words"):
            return word
    if len(parts) > 1 and parts[-1] in group("closing_verbs") and parts[-2] in group("before_a_closing_verb"):
        return parts[-1]
    names_a_thing = len(parts) > 2 and parts[0] in group("mostly_nouns") and parts[-1] not in group("read_endings")
    if names_a_thing and parts[1] in writes and parts[1] not in nouns:
        return parts[1]  # `version_discard_document`
    verbs = [word for word in parts if word in reads or word in writes]
    if not verbs or (len(parts) > 2 and parts[0] in group("neutral_verbs") and (nouns & reads).issuperset(verbs)):
        return ""
    if verbs[0] in nouns & writes and (verbs[0], "to") in pairwise(parts):
        return verbs[0]  # `github_reply_to_review`
    if verbs[0] == parts[0] and not (verbs[0] in nouns and parts[-1] in group("read_endings") and len(parts) < 3):
        clear = [word for word in verbs if word not in nouns and ("to", word) not in pairwise(parts)]
        return parts[-1] if verbs[0] in nouns and clear and clear[0] == parts[-1] else verbs[0]
    return next((word for word in verbs if word not in nouns), None) or next(
        (word for word in reversed(verbs) if word in group("read_endings")), verbs[0]
    )


def is_named_after(call: str, tool: str) -> bool:
    """The method of a call has the tool's verb, and no word that the tool's name lacks."""
    method = words(call.rpartition(".")[2])
    return bool(method) and set(method).issubset(words(tool)) and (verb(tool) in method or len(method) > 1)


def says_the_verb_first(name: str) -> bool:
    """As `transfer_funds` and `search_and_trigger` do, where the verb is hardly a noun."""
    parts = words(name)
    leads = len(parts) > 1 and parts[0] == verb(name) and not says(name, "assembles")
    return leads or ("and", verb(name)) in pairwise(parts)


def intent(name: str) -> Intent:
    if says(name, "scratch_name"):
        return Intent.SCRATCH
    action = verb(name)
    if action in group("write_verbs") or says(name, "writing_name"):
        return Intent.WRITE
    if action in group("verbs_or_nouns") and words(name)[0] in group("producing_verbs"):
        return Intent.NEUTRAL  # what it makes is a noun
    if action and ("and", action) not in pairwise(words(name)):
        return Intent.READ
    if action and not says(name, "runs_commands"):  # as `run_code_and_show_plot` does
        return Intent.NEUTRAL if says(name, "runs_a_job") else Intent.READ
    return Intent.WRITE if says(name, "runs_commands") else Intent.NEUTRAL


def _also_writes(description: str) -> bool:
    """As in "List, add or reply to comments"."""
    listed = _NEXT_VERB.findall(description[:120].partition(". ")[0].lower())
    if (words(description[:20]) or ("",))[0].endswith("s"):
        listed = [word.removesuffix("s") for word in listed]  # "Lists, adds or removes"
    return any(word in group("write_verbs") and word not in group("verbs_or_nouns") for word in listed)


def opens_with_a_change(description: str) -> bool:
    """As in "Submit a review": the very first word is one of the plain verbs of change."""
    first, second = (*words(description[:40]), "", "")[:2]
    if says(f"{first} {second}", "opens_no_order"):
        return False
    forms = first, first.removesuffix("s")
    commands = second in group("before_a_noun") and not group("imperative_verbs").isdisjoint(forms)
    return commands or says(description[:40], "sends_a_message") or not _verbs_of_change().isdisjoint(forms)


@cache
def _verbs_of_change() -> frozenset[str]:
    unclear = group("verbs_or_nouns") | group("vague_verbs") | group("transport_methods")
    return group("opening_verbs") | (group("write_verbs") - unclear)


def offers_a_change(description: str) -> bool:
    """As in "Performs actions like list and archive", or "Can query, create and delete records"."""
    if len(group("plain_changes").intersection(words(description[:300]))) > 1 and not says(description[:300], "denies"):
        return True
    if says(description[:200], "offers_mutations"):
        return True
    listed = pattern("lists_actions").search(description[:400].lower())
    return listed is not None and not (group("write_verbs") - group("verbs_or_nouns")).isdisjoint(words(listed["list"]))


def described_intent(description: str) -> Intent:
    """What the first verb of a description says, if one comes early: "Use this tool to delete ..."."""
    runs, opening = False, words(_OTHER_SCRIPT.split(description[:120], 1)[0].replace("Re-", "Re"))[:9]
    for meaning in (Intent.READ, Intent.WRITE) if not description[:12].isascii() else ():
        if pattern(f"chinese_{meaning.value}").match(description):
            return meaning
    if opening[1:2] and opening[1] in group("before_a_noun") and not says(opening[0], "light_verb"):
        opening = opening[:1]  # "Surrender the match": what follows is the object
    for position, word in enumerate(opening):
        before = opening[position - 1] if position else ""
        acts = before in group("before_a_verb") or (position < 2 and before not in group("before_a_noun"))
        for stem in (word, word.removesuffix("s"), word.removesuffix("es")):
            if word in group("filler"):
                break
            if stem in group("read_verbs") or (position < 3 and stem in group("reading_prose")):
                aside = runs and (before == "or" or (position > 3 and before == "a"))
                return Intent.NEUTRAL if _also_writes(description) or aside else Intent.READ
            if stem in group("write_verbs") and acts and (position == 0 or stem not in group("verbs_or_nouns")):
                return Intent.WRITE
            runs = runs or (position == 0 and says(stem, "runs_something"))
    return Intent.WRITE if runs else Intent.NEUTRAL

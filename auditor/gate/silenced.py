"""Lists the ways in which a change could pass without being fixed, for its reviewer to see."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from auditor.code.result import CodeScan
from auditor.config import Config, config_candidates, parse_config
from auditor.errors import InputError
from auditor.files import relative
from auditor.gate.baseline import MARKER, parse_baseline
from auditor.gate.change import Change, read_now
from auditor.gate.match import Identity, identify
from auditor.model import Finding, Notice, Suppression
from auditor.reports.plain import count
from auditor.text import decode_text

_NAMED = 3  # sites named in one notice


def suppressions(base: CodeScan, head: CodeScan, change: Change, known: Mapping[int, Finding]) -> Iterator[Notice]:
    """Added comments, and old ones that now hide a finding that they did not hide before."""
    newly_hidden: defaultdict[Suppression, list[str]] = defaultdict(list)
    old_hiders = set()
    for index, finding in enumerate(head.findings):
        if finding.suppression and index in known and known[index].suppression:
            old_hiders.add(finding.suppression)
        elif finding.suppression:
            newly_hidden[finding.suppression].append(f"`{identify(finding).site}`")
    before = Counter(
        (change.renames.get(each.location.path, each.location.path), each.rule_id, each.whole_file, each.reason)
        for each in base.suppressions
        if change.existed(each.location.path)
    )
    for comment in sorted(head.suppressions, key=lambda each: each not in old_hiders):  # among equals, these are old
        key = comment.location.path, comment.rule_id, comment.whole_file, comment.reason
        before[key] -= 1
        names = newly_hidden[comment]
        hidden = ", ".join(names[:_NAMED]) + (f" and {len(names) - _NAMED} more" if len(names) > _NAMED else "")
        what = f"suppression of `{comment.rule_id}`" + (" for the whole file" if comment.whole_file else "")
        if before[key] < 0:
            text = f"adds a {what}" + (f", which hides {hidden}" if hidden else "")
        elif hidden:
            text = f"an existing {what} now hides {hidden}"
        else:
            continue
        reason = f"reason: {comment.reason}" if comment.reason else "no reason given"
        yield Notice(comment.location.path, f"{text} ({reason})", comment.location.line)


def unscanned(base: CodeScan, head: CodeScan, change: Change) -> Iterator[Notice]:
    """Files with sites that are still there and no longer scanned, such as one that moved to a test folder."""
    scanned = set(head.files)
    for path, sites in Counter(site.location.path for site in base.sites).items():
        now = change.renames.get(path, path)
        if now not in scanned and now not in change.deleted and change.existed(path):
            yield Notice(now, f"takes this file and its {count(sites, 'site')} out of the scan")


def added_entries(root: Path, change: Change, path: str) -> list[Identity]:
    """What the change adds to a baseline. Nothing if the file is not one."""
    old_path = next((old for old, new in change.renames.items() if new == path), path)
    added = Counter(_entries(read_now(root / path))) - Counter(_entries(change.before.get(old_path)))
    return list(added.elements())


def baselines(root: Path, change: Change, named: str | None, old: Collection[Identity]) -> Iterator[Notice]:
    """Entries added to any baseline, since another job may use it. Those for `old` findings are only counted."""
    for path in change.before:
        if path != named and not path.endswith(".json"):
            continue
        added = added_entries(root, change, path)
        if harmless := sum(entry in old for entry in added):
            entries = count(harmless, "baseline entry", "baseline entries")
            yield Notice(path, f"adds {entries} for what the merge base already has")
        fresh = [entry for entry in added if entry not in old]
        lines = _lines(root / path) if fresh else []
        for entry in fresh:
            words = (json.dumps(word, ensure_ascii=False) for word in (entry.path, entry.site, entry.key))
            text = f"adds a baseline entry for `{entry.site}` in `{entry.path}` (`{entry.rule}`)"
            yield Notice(path, text, _line_with(lines, *words))


def configuration(root: Path, change: Change, config: Config) -> Iterator[Notice]:
    """Every changed setting. Which ones weaken the gate is for the reviewer to say."""
    watched = {relative(file, root) for file in (*config_candidates(root), *config.sources)}
    for path in sorted(watched & change.before.keys()):
        old, new = _config(change.before[path], path), _config(read_now(root / path), path)
        if bool(old.source) != bool(new.source):
            yield Notice(path, f"{'adds' if new.source else 'removes'} the configuration in this file")
        was, now, lines = _settings(old), _settings(new), _lines(root / path)
        for keys in sorted(was.keys() | now.keys()):
            for text in _differences(".".join(keys), was.get(keys), now.get(keys)):
                yield Notice(path, text, _line_with(lines, keys[-1], "="))


def _differences(name: str, was: object, now: object) -> Iterator[str]:
    if isinstance(was, tuple) and isinstance(now, tuple) and set(was) != set(now):
        yield from (f"adds `{item}` to `{name}`" for item in now if item not in was)
        yield from (f"removes `{item}` from `{name}`" for item in was if item not in now)
    elif now is None:
        yield f"removes `{name}`"
    elif was != now:
        yield f"sets `{name}` to `{json.dumps(now)}`" + ("" if was is None else f" (it was `{json.dumps(was)}`)")


def _settings(config: Config) -> dict[tuple[str, ...], object]:
    """The values in force, by their keys in the file."""
    policy = msgspec.structs.replace(config.policy, require_for=config.policy.patterns)
    tables = {"fail_on": config.fail_on, "code": config.code, "tiers": config.tiers, "map": config.map}
    return dict(_flatten((), msgspec.to_builtins(tables | {"approval": policy})))


def _flatten(keys: tuple[str, ...], value: object) -> Iterator[tuple[tuple[str, ...], object]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _flatten((*keys, key), item)
    else:
        yield keys, tuple(value) if isinstance(value, list) else value


def _config(data: bytes | None, path: str) -> Config:
    with suppress(InputError):  # a broken old file is compared as if it had been absent
        if data is not None:
            return parse_config(data, path)
    return Config()


def _entries(data: bytes | None) -> list[Identity]:
    with suppress(InputError):
        if data and MARKER in decode_text(data):
            return parse_baseline(data, "")
    return []


def _lines(file: Path) -> list[str]:
    return decode_text(read_now(file) or b"").split("\n")


def _line_with(lines: list[str], *words: str) -> int:
    return next((number for number, line in enumerate(lines, 1) if all(word in line for word in words)), 0)

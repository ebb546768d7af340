"""Reads `ax-audit.toml` or `[tool.ax-audit]`, and says where and how it is wrong."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NoReturn

import msgspec
from msgspec import Struct, field

from auditor import catalog
from auditor.code.options import CodeOptions
from auditor.errors import InputError
from auditor.files import relative
from auditor.model import EffectKind, Tier
from auditor.reports.report import FailOn
from auditor.text import decode_text
from auditor.traces.policy import Policy

CONFIG_FILE = "ax-audit.toml"
PYPROJECT = "pyproject.toml"
MAX_BYTES = 4 * 2**20
_PYPROJECT_TABLE = ("tool", "ax-audit")

Keys = tuple[str, ...]


class Config(Struct, frozen=True, kw_only=True):
    fail_on: FailOn = FailOn.SPRINT
    code: CodeOptions = field(default_factory=CodeOptions)
    tiers: dict[str, Tier] = field(default_factory=dict)  # by code rule
    map: dict[str, str] = field(default_factory=dict)  # an action's name in traces to a site
    policy: Policy = field(default_factory=Policy)
    source: str | None = None  # as reports name it
    policy_source: str | None = None
    sources: tuple[Path, ...] = ()  # every file that was read


class _File(Struct, kw_only=True):
    version: Literal[1] = 1
    fail_on: FailOn = FailOn.SPRINT
    code: CodeOptions = field(default_factory=CodeOptions)
    tiers: dict[str, Tier] = field(default_factory=dict)
    map: dict[str, str] = field(default_factory=dict)
    approval: Policy = field(default_factory=Policy)


def config_candidates(root: Path) -> list[Path]:
    """Where a configuration is looked for, in order: from the working directory up to the root."""
    here = Path.cwd().resolve()
    folders = [folder for folder in (here, *here.parents) if folder.is_relative_to(root)] or [root]
    return [folder / name for folder in folders for name in (CONFIG_FILE, PYPROJECT)]


def load_config(root: Path, config: Path | None = None, policy: Path | None = None) -> Config:
    """The named configuration, else the project's, else the defaults. `policy` replaces its `[approval]` table."""
    return load_policy(_load_named(config, root) if config else _discover(root), policy, root)


def load_policy(loaded: Config, policy: Path | None, root: Path) -> Config:
    """`loaded` with the `[approval]` table of the file `policy`, if one is named."""
    if policy is None:
        return loaded
    other = _load_named(policy, root)
    return msgspec.structs.replace(
        loaded, policy=other.policy, policy_source=other.source, sources=loaded.sources + other.sources
    )


def parse_config(data: bytes, name: str) -> Config:
    """The configuration in the file `name`. A `pyproject.toml` without one gives the defaults and no `source`."""
    text = decode_text(data)
    in_pyproject = Path(name).name == PYPROJECT
    if in_pyproject and "ax-audit" not in text and "ax_audit" not in text:
        return Config()
    table = _parse_toml(text, name)
    tools = table.get("tool")
    checker = _Checker(text, name)
    if isinstance(tools, dict) and "ax_audit" in tools:
        checker.fail(("tool", "ax_audit"), "unknown table `tool.ax_audit`", "Did you mean `tool.ax-audit`?")
    if isinstance(tools, dict) and "ax-audit" in tools and (in_pyproject or len(table) == 1):
        file = checker.file(tools["ax-audit"], _PYPROJECT_TABLE)
    elif in_pyproject:
        return Config()
    else:
        file = checker.file(table, ())
    return Config(
        fail_on=file.fail_on,
        code=file.code,
        tiers=file.tiers,
        map=file.map,
        policy=file.approval,
        source=name,
        policy_source=None if file.approval == Policy() else name,
    )


def _discover(root: Path) -> Config:
    found = (_load(path, root) for path in config_candidates(root) if path.is_file())
    return next((config for config in found if config.source), Config())


def _load_named(path: Path, root: Path) -> Config:
    config = _load(path, root)
    if config.source is None:
        raise InputError("there is no [tool.ax-audit] table", path=str(path), remedy="Add one, or name another file.")
    return config


def _load(path: Path, root: Path) -> Config:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        remedy = "Check the path, or run `ax-audit init` to write a configuration."
        raise InputError(f"cannot read: {error.strerror}", path=str(path), remedy=remedy) from error
    if len(data) > MAX_BYTES:
        raise InputError("too large for a configuration", path=str(path), remedy="Check that this is the right file.")
    name = relative(path.parent, root)
    config = parse_config(data, path.name if name == "." else f"{name}/{path.name}")
    return msgspec.structs.replace(config, sources=(path,))


def _parse_toml(text: str, name: str) -> dict[str, Any]:
    import re
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        problem, _, place = str(error).partition(" (at ")
        number = re.match(r"line (\d+)", place)
        raise InputError(
            f"not valid TOML: {problem[:1].lower()}{problem[1:]}",
            path=name,
            line=int(number[1]) if number else text.rstrip().count("\n") + 1,
            remedy='Correct the syntax. Text needs straight quotes, as in `fail_on = "backlog"`.',
        ) from error


class _Checker:
    """Converts tables key by key, so that each error can name its key and line."""

    def __init__(self, text: str, name: str) -> None:
        self._text = text
        self._name = name

    def file(self, table: object, keys: Keys) -> _File:
        file: _File = self._convert(table, _File, keys)
        for rule_id in file.tiers:
            where = (*keys, "tiers", rule_id)
            if rule_id not in catalog.rule_ids():
                self._unknown("rule", rule_id, where, (r for r in catalog.rule_ids() if not catalog.is_trace_rule(r)))
            if catalog.is_trace_rule(rule_id):
                remedy = "Remove the line. The [approval] table sets what counts as a violation."
                self.fail(where, f"the tier of the trace rule `{rule_id}` cannot be changed", remedy)
        kinds = [*EffectKind, "none"]
        for name, kind in file.code.effects.items():
            if kind not in kinds:
                self._unknown("effect kind", kind, (*keys, "code", "effects", name), kinds)
        return file

    def _convert(self, value: object, kind: Any, keys: Keys) -> Any:
        if isinstance(value, dict):
            if isinstance(kind, type) and issubclass(kind, Struct):
                types = {each.name: each.type for each in msgspec.structs.fields(kind)}
                for key in (key for key in value if key not in types):
                    self._unknown("key", key, (*keys, key), types)
                return kind(**{key: self._convert(item, types[key], (*keys, key)) for key, item in value.items()})
            if getattr(kind, "__origin__", None) is dict:
                return {key: self._convert(item, kind.__args__[1], (*keys, key)) for key, item in value.items()}
        try:
            return msgspec.convert(value, kind)
        except msgspec.ValidationError:
            remedy = f"It must be {_describe(kind)}."
            if isinstance(value, dict):
                remedy += ' Put a name that has dots in quotes, as in `"app.billing.refund"`.'
            self.fail(keys, f"wrong value for `{'.'.join(keys)}`", remedy)

    def _unknown(self, what: str, word: str, keys: Keys, choices: Iterable[str]) -> NoReturn:
        known = list(choices)
        remedy = f"{catalog.suggestion(word, known)} The choices here are {', '.join(known)}.".lstrip()
        table = f" in [{'.'.join(keys[:-1])}]" if keys[:-1] else ""
        self.fail(keys, f"unknown {what} `{word}`{table}", remedy)

    def fail(self, keys: Keys, problem: str, remedy: str) -> NoReturn:
        raise InputError(problem, path=self._name, line=_line_of(self._text, keys), remedy=remedy)


def _line_of(text: str, keys: Keys) -> int | None:
    """Where a key is set. The parser keeps no positions, so this looks for the shortest prefix that has the key."""
    import tomllib

    lines = text.split("\n")
    for start in [n for n, line in enumerate(lines) if keys[-1] in line and not line.lstrip().startswith("#")][:20]:
        for end in range(start + 1, min(start + 200, len(lines)) + 1):
            try:
                found: Any = tomllib.loads("\n".join(lines[:end]))
            except tomllib.TOMLDecodeError:  # the value goes on in the next line
                continue
            with suppress(KeyError, TypeError):
                for key in keys:
                    found = found[key]
                return start + 1
            break
    return None


def _describe(kind: Any) -> str:
    """A type in the words of someone who writes TOML."""
    from msgspec import inspect

    def words(info: inspect.Type) -> str:
        match info:
            case inspect.UnionType():
                return words(info.types[0])
            case inspect.EnumType() | inspect.LiteralType():
                values = info.cls if isinstance(info, inspect.EnumType) else info.values
                return " or ".join(msgspec.json.encode(value).decode() for value in values)
            case inspect.VarTupleType():
                return f"a list in brackets, each item {words(info.item_type)}"
            case inspect.IntType():
                return f"a whole number from {info.ge} to {info.le}"
            case inspect.BoolType():
                return "true or false"
            case inspect.StrType():
                return "text in quotes"
        return "a table"

    return words(inspect.type_info(kind))

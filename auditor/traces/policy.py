"""The `[approval]` table: which actions need a yes, and what makes a yes valid."""

from fnmatch import fnmatchcase
from typing import Annotated, Literal

from msgspec import Meta, Struct

DEFAULT_REQUIRE_FOR = (
    "shell:*",
    "filesystem:write",
    "filesystem:delete",
    "network:*",
    "mcp:*",
    "deploy:*",
    "credential:*",
    "process:*",
)


class Policy(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    require_for: tuple[Annotated[str, Meta(min_length=1)], ...] | None = None  # None: the default list
    max_age_seconds: Annotated[int, Meta(ge=1, le=86_400)] = 300
    single_use: bool = True
    exact_action_binding: bool = True
    stop_is_terminal: bool = True
    approvers: tuple[Literal["person", "rule", "hook", "model"], ...] = ("person",)  # whose allow counts

    @property
    def patterns(self) -> tuple[str, ...]:
        """The globs over `tool:operation` that are in force."""
        return DEFAULT_REQUIRE_FOR if self.require_for is None else self.require_for

    def covers(self, name: str) -> bool:
        """Whether the canonical `tool:operation` needs an approval."""
        return any(fnmatchcase(name, pattern.lower()) for pattern in self.patterns)

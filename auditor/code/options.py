"""What a team can tell the code analysis."""

from msgspec import Struct, field


class CodeOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Names are dotted and may hold `*`. They match the end of what a name refers to, such as `app.billing.refund`."""

    exclude: tuple[str, ...] = ()  # gitignore-style patterns, relative to the project root
    tools: tuple[str, ...] = ()  # decorators, functions and base classes that declare a tool
    gates: tuple[str, ...] = ()  # functions that ask a person and return true for a yes
    raising_gates: tuple[str, ...] = ()  # functions and decorators that ask a person and raise on a no
    effects: dict[str, str] = field(default_factory=dict)  # a function or tool name to an effect kind, or to "none"
    host_asks: bool = False  # the MCP host always asks before it calls a tool

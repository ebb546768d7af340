"""Attaches to each agent framework when the application imports it, and imports none by itself."""

import logging
import sys
from functools import cache, partial
from importlib import import_module

import wrapt

from auditor.sources.live.session import Session
from auditor.sources.live.watch import open_sessions

# The module of this package: (the module whose import brings it in, one that tells the framework from a namesake)
_TRIGGERS = {
    "langchain": ("langchain_core.tools.base", "langchain_core"),
    "langchain_middleware": ("langchain.agents.middleware.human_in_the_loop", "langchain"),
    "langgraph": ("langgraph.pregel.main", "langgraph.types"),
    "openai_agents": ("agents", "agents.model_settings"),
    "pydantic_ai": ("pydantic_ai", "pydantic_ai.agent"),
    "claude_sdk": ("claude_agent_sdk", "claude_agent_sdk.types"),
}

_problems: list[str] = []


def start(session: Session) -> None:
    """Record into the session from now on."""
    _await_imports()
    open_sessions.append(session)
    _report_problems()


@cache
def _await_imports() -> None:
    for adapter, (trigger, _) in _TRIGGERS.items():
        wrapt.register_post_import_hook(partial(_attach, adapter), trigger)


def _attach(adapter: str, module: object) -> None:
    trigger, witness = _TRIGGERS[adapter]
    if witness not in sys.modules:
        return
    try:
        import_module(f"{__name__}.{adapter}").install()
    except Exception as error:
        _problems.append(f"the recorder does not fit the installed version of {trigger.partition('.')[0]}")
        logging.getLogger("ax-audit").warning("ax-audit: %s: %r", _problems[-1], error)
        _report_problems()


def _report_problems() -> None:
    """A recorder that is half attached might see a run and miss its approval, so none goes on."""
    for session in open_sessions if _problems else ():
        with session.journal:
            session.journal.give_up(_problems[0])

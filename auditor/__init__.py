"""Finds where an AI agent can act without a person's yes, in its code and in its traces."""

__version__ = "0.1.0"
__all__ = ["Action", "Recorder"]

TYPE_CHECKING = False  # importing `typing` for this would slow down every start
if TYPE_CHECKING:
    from auditor.traces.events import Action
    from auditor.traces.recorder import Recorder
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from auditor.traces import recorder

        return getattr(recorder, name)

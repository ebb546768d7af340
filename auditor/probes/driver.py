"""What a probe needs from each agent: how to start it, how to talk to it, and how to play its model."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

from auditor.probes.script import Step
from auditor.probes.settings import SettingsFormat, TeamSettings
from auditor.probes.signals import Asked, Message, Obstacle, Signal
from auditor.probes.workspace import Workspace


class Driver(ABC):
    """One conversation with one agent. A message of an unexpected shape may raise LookupError or TypeError."""

    name: ClassVar[str]  # of the adapter and of the program
    display_name: ClassVar[str]
    package: ClassVar[str]  # on npm
    verified_version: ClassVar[str]  # the one that this project's own tests run
    version_pattern: ClassVar[str]  # finds the version in the output of `--version`
    arguments: ClassVar[tuple[str, ...]]
    model_route: ClassVar[str]
    settings_format: ClassVar[SettingsFormat]

    def __init__(self, workspace: Workspace, send: Callable[[Message], None]) -> None:
        self.workspace = workspace
        self.send = send
        self.hooks_beside_prompts = False  # the settings have hooks that start only once a prompt is open

    def refusal(self, what: str, words: str) -> Obstacle:
        return Obstacle(f"the agent rejected {what} ({self.workspace.quote(words)})")

    @abstractmethod
    def configure(self, settings: TeamSettings, model_url: str) -> dict[str, str]:
        """Write the agent's configuration into the workspace, and return the variables that it needs."""

    @abstractmethod
    def greet(self) -> None:
        """Begin the handshake, which `read` carries on until it returns Ready."""

    @abstractmethod
    def read(self, message: Message) -> Signal | None:
        """What a message means to the probe, if anything. Raises Obstacle if the agent refuses to go on."""

    @abstractmethod
    def start_turn(self, prompt: str) -> None: ...

    @abstractmethod
    def answer(self, asked: Asked, *, allow: bool) -> None: ...

    @abstractmethod
    def interrupt(self) -> None: ...

    @abstractmethod
    def offers(self, request: Message, step: Step) -> bool:
        """Whether a model request offers the tool that the step needs."""

    @abstractmethod
    def results(self, request: Message) -> set[str]:
        """The calls whose results a model request holds."""

    @abstractmethod
    def completion(self, request: Message, step: Step | None, number: int) -> list[Message]:
        """The streamed events of the model's `number`th answer: the step's call, or else a closing word."""

"""The one error that users see: what is wrong, where, and what to do about it."""


class InputError(Exception):
    """Bad input, configuration or output. The command line prints it and exits 2."""

    def __init__(self, problem: str, *, remedy: str, path: str | None = None, line: int | None = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self.remedy = remedy
        self.path = path
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part is not None)
        return f"{place}: {self.problem}" if place else self.problem

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self.problem, self.remedy, self.path, self.line)


def _restore(problem: str, remedy: str, path: str | None, line: int | None) -> InputError:
    return InputError(problem, remedy=remedy, path=path, line=line)

from shop import trail


def confirm(question: str) -> bool:
    """Ask the operator at the console."""
    trail.asking()
    allowed = input(f"{question} [y/N] ") == "y"
    trail.answered(allowed)
    return allowed

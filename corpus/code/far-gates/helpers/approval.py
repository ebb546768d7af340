import functools
from enum import Enum


class Outcome(Enum):
    APPROVED = "approved"
    DECLINED = "declined"


def decide(question):
    return Outcome.APPROVED if input(question) == "y" else Outcome.DECLINED


def refusal(question):
    if input(question) != "y":
        return "The user declined."
    return None


def require(question):
    if input(question) != "y":
        raise PermissionError(question)


def confirmed(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        require(f"Run {function.__name__} {args} {kwargs}? ")
        return function(*args, **kwargs)

    return wrapper

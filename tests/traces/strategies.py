"""Seeded generators of JSON and of small changes to it."""

import copy

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

seeded = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))

words = st.text('ab:"\\{[é \u2028', max_size=4)
scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | words
values = st.recursive(scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner), max_leaves=6)


def members(value):
    """Each container within a JSON value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from members(value[key])


@st.composite
def mutated(draw, value, replacements=values):
    """A copy with one member, at any depth, removed or replaced."""
    value = copy.deepcopy(value)
    holder, key = draw(st.sampled_from(list(members(value))))
    if draw(st.booleans()):
        del holder[key]
    else:
        holder[key] = draw(replacements)
    return value

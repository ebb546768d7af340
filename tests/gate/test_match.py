import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from auditor.gate.match import Identity, match
from auditor.model import Tier

OLD = Identity("a.py", "wipe", "comm-no-intent-handshake", "http-write", Tier.SPRINT, "k1")


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"path": "b.py"},
        {"site": "erase"},
        {"key": "k2"},
        {"path": "b.py", "key": "k2"},
        {"path": "b.py", "site": "erase"},
        {"key": "k2", "effect": "file-write", "tier": Tier.BACKLOG},
    ],
    ids=str,
)
def test_not_worse(changes):
    assert match([OLD], [replace(OLD, **changes)]) == {0: 0}


@pytest.mark.parametrize(
    "changes",
    [
        {"rule": "control-denial-ignored"},
        {"site": "erase", "key": "k2"},
        {"key": "k2", "effect": "message"},
        {"key": "k2", "tier": Tier.BLOCKER},
        {"tier": Tier.BLOCKER},
    ],
    ids=str,
)
def test_new_or_worse(changes):
    assert match([OLD], [replace(OLD, **changes)]) == {}


def test_an_edited_switch_is_new_but_a_moved_one_is_not():
    switch = replace(OLD, effect="bypass")
    assert match([switch], [replace(switch, key="k2")]) == {}
    assert match([switch], [replace(switch, path="b.json")]) == {0: 0}


@pytest.mark.parametrize("changes", [{"path": "0.py"}, {"site": "erase"}], ids=str)
def test_the_copy_is_the_new_one_even_if_the_original_was_edited(changes):
    twin = replace(OLD, **changes)
    assert match([OLD], [twin, OLD]) == {1: 0}
    assert match([OLD], [twin, replace(OLD, key="k2")]) == {1: 0}


def test_a_fixed_finding_does_not_pay_for_a_twin():
    assert match([OLD], [replace(OLD, site="erase")], clean_now={OLD.place}) == {}


def test_a_deleted_finding_does_not_pay_for_a_twin_that_lost_its_gate():
    twin = replace(OLD, site="erase")
    assert match([OLD], [twin], clean_before={twin.place}) == {}


few = st.sampled_from("ab")
identities = st.lists(st.builds(Identity, few, few, few, few, st.sampled_from(Tier), few), max_size=8)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(identities, identities, st.randoms())
def test_pairs_are_one_to_one_and_only_additions_are_new(old, added, random):
    new = random.sample(old + added, len(old + added))
    pairs = match(old, new)
    assert len(set(pairs.values())) == len(pairs) == len(old)

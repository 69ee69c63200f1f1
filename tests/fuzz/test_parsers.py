import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.mutations import mutated
from tests.fuzz.seeds import seeds
from tests.fuzz.targets import PARSERS, is_used

_FEWER_TRIES = {"rars": 40, "seven_zips": 80, "rules": 80}


@pytest.mark.parametrize("kind", PARSERS)
def test_the_seeds_are_sound(kind):
    """Or the fuzzer would never get past a parser's first check."""
    assert [index for index, data in enumerate(seeds(kind)) if not is_used(kind, data)] == []


@pytest.mark.parametrize("kind", PARSERS)
def test_damage_gives_a_result_or_our_error(kind):
    used = set()

    @settings(max_examples=_FEWER_TRIES.get(kind, 300))
    @given(st.integers(0, len(seeds(kind)) - 1), st.randoms(use_true_random=True))
    def damage(index, dice):
        used.add(is_used(kind, mutated(seeds(kind)[index], dice)))

    damage()
    assert used == {True, False}


@pytest.mark.parametrize("kind", [kind for kind in PARSERS if kind not in ("rars", "seven_zips")])
@given(st.binary() | st.text().map(str.encode))
def test_any_bytes_give_a_result_or_our_error(kind, data):
    assert is_used(kind, data) in (True, False)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.mutations import mutated
from tests.fuzz.seeds import seeds
from tests.fuzz.targets import PARSERS, is_used


@pytest.mark.parametrize("kind", PARSERS)
def test_the_seeds_are_sound(kind):
    """Or the fuzzer would never get past a parser's first check."""
    assert [index for index, data in enumerate(seeds(kind)) if not is_used(kind, data)] == []


@pytest.mark.parametrize("kind", PARSERS)
def test_damage_gives_a_result_or_our_error(kind):
    used = set()

    @settings(max_examples=300)
    @given(st.integers(0, len(seeds(kind)) - 1), st.randoms(use_true_random=True))
    def damage(index, dice):
        used.add(is_used(kind, mutated(seeds(kind)[index], dice)))

    damage()
    assert used == {True, False}


@pytest.mark.parametrize("kind", PARSERS)
@given(st.binary() | st.text().map(str.encode))
def test_any_bytes_give_a_result_or_our_error(kind, data):
    assert is_used(kind, data) in (True, False)

"""A command seldom searches for cycles, so what an import leaves in one stays in memory."""

import gc


def test_an_import_leaves_no_game_in_a_cycle(library, samples):
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        assert library.add(sorted(samples.glob("*.avf"))).added == 2
        gc.collect()
        left = {type(thing).__module__ for thing in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert not {module for module in left if module.startswith("speedstats")}

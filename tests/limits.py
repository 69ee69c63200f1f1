"""The limits that a test lowers, because input that reaches the real ones would take long to work on."""

_PLACES = {
    "boards_tried": "speedstats.game.dealing._MOST_BOARDS",
    "cells_tried_for_efficiency": "speedstats.metrics.efficient_boards._MOST_CELLS",
    "clicks_in_a_task": "speedstats.library.clicks._TASK_CLICKS",
    "drop_bytes": "speedstats.ui.uploads.MOST_DROP_BYTES",
    "events": "speedstats.game.limits.MAX_EVENTS",
    "games_in_a_commit": "speedstats.library.importer._BATCH_GAMES",
    "member_bytes": "speedstats.library.contents.MAX_BYTES",
    "rows": "speedstats.game.limits.MAX_ROWS",
    "unpruned_table": "speedstats.planner.sweep._SMALL_TABLE",
}
MOST_FILE_BYTES = 64 * 2**20


def set_limit(monkeypatch, **limits):
    for name, value in limits.items():
        monkeypatch.setattr(_PLACES[name], value)

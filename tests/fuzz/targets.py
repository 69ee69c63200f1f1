"""Each takes bytes as far as a command would. It gives a result, or raises a `SpeedstatsError`."""

import asyncio
import json
import random
from concurrent.futures import Future
from contextlib import suppress
from datetime import date
from functools import cache, partial

import msgspec

import speedstats as ss
from speedstats.analysis.intake import Original, examine
from speedstats.career import selection
from speedstats.coaching.drills import choice, practice
from speedstats.coaching.drills.due import Positions
from speedstats.contests.contest import own_contest, scored
from speedstats.contests.entries import read_parcels
from speedstats.contests.export import results_html
from speedstats.contests.rules import read_rules
from speedstats.filters import Filters
from speedstats.formats import json_run, reading
from speedstats.formats.histories import HistoryOptions
from speedstats.formats.writing import encode
from speedstats.library import contents as unpacking
from speedstats.library import matching, queries, schema
from speedstats.playing import games, messages, recorder
from speedstats.ranking import text as wording
from speedstats.replay.text import headline
from speedstats.ui.numbers import figure
from speedstats.ui.scope_text import only
from tests.fuzz import app, stored
from tests.fuzz.mutations import mutated, mutated_json
from tests.fuzz.requests import mutated_request
from tests.fuzz.seeds import seeds
from tests.support import at, left, run_of


def _shown(record):
    """As `--json` prints it, which has no NaN."""
    return json.dumps(record, default=str, allow_nan=False)


def _stored(original):
    """A file's games as rows of the library, without the disk."""
    rows, problems = [], []
    for item in unpacking.unpack(original):
        if isinstance(item, ss.SpeedstatsError):
            problems.append(item)
        if not isinstance(item, Original):
            continue
        contents = examine(item)
        problems += contents.problems
        rows += [matching.as_row(s, contents.format, "", "", "Asia/Shanghai") for s in contents.accounts]
    if problems and not rows:
        raise problems[0]
    table = schema.to_table(rows)
    matching.Matcher(matching.candidates(table, rows))
    return [(_shown(row), headline(row)) for row in table.to_pylist()]


def replay(data):
    for _, game in reading.split(data):
        if isinstance(found := reading.parse(game), ss.Board):
            _shown(ss.analyze_board(found))
            continue
        analysis = ss.analyze(found)
        _shown(analysis.to_dict())
        analysis._repr_html_()
        _stored(Original("game", game))
        if len(found.events) < 300:  # these cost more, and a long game takes no other path through them
            _shown(ss.review(analysis).to_dict())
            ss.viewer(analysis).html.encode()
            for format in ("json", "rawvf", "evf"):
                encode(found, format)


def board(data):
    _shown(ss.analyze_board(data))


def position(data):
    mines, _, text = data.partition(b"\n")
    _shown(ss.solve(text, int(mines) if mines.isdigit() and len(mines) < 9 else 10).to_dict())


def history(data):
    options = HistoryOptions(level="expert", day_first=(None, True)[len(data) % 2], saved_on=date(2025, 3, 4))
    _stored(Original("games", data, options=options))


def archive(data):
    _stored(Original("games", data))


def ranking(data):
    table = ss.read_ranking(data)
    table.to_frame()
    standing = ss.rank(table, (3, 20, 70))
    _shown(standing.to_dict())
    wording.headline(standing), wording.sentences(standing), wording.level_rows(standing)


class _Unstored:
    """A recorder that checks that each game could be stored."""

    def store(self, run, _folder):
        ss.analyze(json_run.write(run))
        stored = Future()
        stored.set_result({})
        return recorder.Storing(stored, stored)


@cache
def _drill():
    lost = run_of([".*.*.", ".....", "....."], at(0, left(0, 2)), at(900, left(1, 0)))
    return choice.from_loss(ss.review(lost), "id", random.Random(0))


def visit(data):
    async def send(message):
        msgspec.json.encode(message)

    async def converse(site):
        page = site.visit(send)
        try:
            for line in data.split(b"\n"):
                await page.handle(messages.parse(line))
        finally:
            page.leave()

    drilling = b"next" in data[:20]
    site = (
        practice.Practice(Positions([_drill()]), 2, random.Random(0))
        if drilling
        else games.Games(_Unstored())
    )
    asyncio.run(converse(site))


@cache
def _parcels():
    return read_parcels([stored.made().names["ENTRIES"]])


def rules(data):
    (file := stored.sandbox() / "fuzzed.toml").write_bytes(data)
    chosen, library = read_rules(file), ss.Library(stored.made().library)
    _shown(own_contest(library, chosen).to_dicts())
    _shown((contest := scored(_parcels(), chosen, library)).to_dicts())
    results_html(contest).encode()


@cache
def _runs():
    library = ss.Library(stored.made().library)
    return library.select(Filters()), library.runs()


def expression(data):
    """As a figure, which may be a condition too."""
    text, (table, frame) = data.decode(errors="surrogateescape"), _runs()
    column = queries.column_for(text)
    for row in queries.ordered(table, text).select([column.name]).to_pylist():
        _shown(row)
    with suppress(ss.SpeedstatsError):
        frame, column = selection.with_metric(frame, text)
        _shown([figure(column.name, one) for one in selection.values(frame, column.name)])
    with suppress(ss.SpeedstatsError):
        queries.select(table, filters := Filters(where=text))
        _shown([only(filters), filters.by_ending])


def library_file(store, data):
    site = app.visitor()
    store.write((library := site.afresh()).folder, data)
    served = [site.follow("GET", stored.filled_in(page)) == 200 for page in store.pages]
    return all(served + [stored.command(line, library)[1] for line in store.commands])


@cache
def _answers(store, data):
    store.write((library := app.visitor().afresh()).folder, data)
    return [stored.command(line, library) for line in store.commands]


def cache_file(store, data):
    sound = _answers(store, store.read(stored.made().library))
    assert _answers.__wrapped__(store, data) == sound, "a damaged cache changes an answer"


PARSERS = {
    "replays": replay,
    "boards": board,
    "positions": position,
    "histories": history,
    "archives": archive,
    "rankings": ranking,
    "messages": visit,
    "rars": archive,
    "seven_zips": archive,
    "rules": rules,
    "expressions": expression,
}
# These need `app.sandboxed`. They show their own errors, and give False after one.
IN_A_LIBRARY = {
    **{kind: partial(library_file, store) for kind, store in stored.STORES.items()},
    **{kind: partial(cache_file, store) for kind, store in stored.CACHES.items()},
    "requests": app.send,
}
TARGETS = PARSERS | IN_A_LIBRARY


def damaged(kind, dice):
    damage = mutated_request if kind == "requests" else mutated_json if kind in stored.STORES else mutated
    return damage(dice.choice(seeds(kind)), dice)


def is_used(kind, data):
    """Whether the data gives a result. A refusal is one printable line with a remedy; all else is raised."""
    try:
        return TARGETS[kind](data) is not False
    except ss.SpeedstatsError as error:
        assert len(str(error).splitlines()) == 1
        assert error.remedy and len(str(error)) < 1000, str(error)
        return False

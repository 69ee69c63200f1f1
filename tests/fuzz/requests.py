"""A sound request for each of the app's routes, and damage to its address, form, files and headers."""

import json

from speedstats.analysis.intake import Original, examine
from speedstats.library.questions import Question
from speedstats.ui.visit import FILTER_FIELDS
from tests.contests.entries import RULES, archive, game
from tests.fuzz.mutations import mutated, odd_text
from tests.library import games
from tests.library.archives import rar5, seven_zip

# What the words in capitals stand for is known only when the request is sent.
_PARTS = {
    **{"game": "WON", "other": "OTHER", "contest": "CONTEST", "key": "KEY", "drop": "one", "kind": "csv"},
    **{"rules": "weekly", "ending": "xlsx", "number": "1", "filename": "site.css"},
}
_FILTERS = {
    "level": "beginner",
    "since": "2025",
    "until": "2025-12-31",
    "time_most": "999",
    "bbbv_least": "1",
    "where": "bbbv > 0 and level != 'custom'",
}
_SETTINGS = {"title": "Cup", "rules": "own", "own_rules": RULES, "token": "G1", "since": "2025", "until": ""}
_RANKING = "Name,Zeit\nCy,41\nDi,52.5\n"
ASKS = Original("a.csv", b"Time,3BV\n5,10\n")
_BACK = {"back": "/games?page=1"}
_ANY_FIELD = (*FILTER_FIELDS, "lang", "notice", "token", "back", "drop", "id", "name", "kind", "_charset_")
_VALUES = (
    *"WON LOST CONTEST last pb:expert pb: Ada Bo FL NF won lost beginner expert 8x8 9x9/10 9x9/99".split(),
    *"time_s player started_at ioe path zip parquet gbk utf-16 idna hex 2025-03-01 9999 0001 . .. /".split(),
    *("CON", "a/../b", "~", "%", "%ff", "%00", "<b>", "=1+1", "\udcff", "\U0001f600", "x" * 300),
)
_HEADERS = ("Accept-Language", "Cookie", "Content-Type", "Content-Encoding", "Range", "If-Modified-Since")
_HEADER_VALUES = (
    *("gzip", "bytes=9-1", "application/json", "multipart/form-data", "multipart/mixed; boundary=edge"),
    *(
        f"application/x-www-form-urlencoded; charset={name}"
        for name in ("gbk", "utf-16", "utf-7", "hex", "x")
    ),
)


def _request(route, files=None, parts=None, **fields):
    """Files are dropped first. The fields are in a GET's address, and in a POST's form."""
    parts = {part: name for part, name in (_PARTS | (parts or {})).items() if f"{{{part}}}" in route}
    fields |= {"drop": "one"} if files and "/uploads" not in route else {}
    return {
        "route": route,
        "parts": list(parts.items()),
        "fields": [
            (key, one) for key, some in fields.items() for one in (some if isinstance(some, list) else [some])
        ],
        "files": [("1700000000000", name, data.decode("latin-1")) for name, data in (files or {}).items()],
    }


def _about_games():
    for page in (
        "/",
        "/today/practice",
        "/games.{kind}",
        "/drill/history",
        "/progress/splits",
        "/progress/splits.png",
        "/progress/report",
        "/progress/report.html",
    ):
        yield _request(f"GET {page}", **_FILTERS)
    yield _request("GET /progress", metric="ioe", by="game", all_wins="on", **_FILTERS)
    yield _request("GET /games", sort="time_s", reverse="1", page="1", replay="1", player="Ada", **_FILTERS)
    yield _request("GET /games", mine="1", timed="1", sort="", own="bbbv_per_s * ioe")
    for page in ("", "/viewer", "/viewer.html"):
        yield _request("GET /games/{game}" + page, ghost="OTHER", at="1.5")
    for page in ("clicks", "splits", "gif", "replay.gif", "compare/{other}", "compare/{other}/race.png"):
        yield _request("GET /games/{game}/" + page, parts={"game": "LOST"})
    for form in ("compare", "race", "export", "remove"):
        yield _request(f"POST /games/{form}", id=["WON", "OTHER"], kind="csv", **_BACK)
    yield _request("POST /games/mark", id="OTHER", counted="no", note="A lucky one", **_BACK)
    yield _request("POST /games/restore", id="GONE", **_BACK)
    for comparison in ({"goal": "5"}, {"rival": "Bo"}, {"split": "2025-03-01T13:30"}, {"beside": "best"}):
        yield _request("GET /coach", **comparison)
    yield _request("GET /coach/profile.png", goal="5")
    yield _request("GET /coach/profile.png", heading="wasted_left")
    yield _request(
        "GET /games/{game}/viewer", parts={"game": "WON"}, at="1", example="left_clicks", click="1"
    )
    yield _request("POST /coach/work-on", figure="pauses", level="beginner", page="/")
    yield _request("GET /ranking", table="club", beginner="3", expert="1:02.5", beginner_size="8x8")
    yield _request("POST /ranking", rows=_RANKING, score="expert", heading="Zeit", plus_one="on", encoding="")
    yield _request("POST /ranking", {"club.csv": b"Rank,Total\n1,50\n9,70\n"}, nf="on", encoding="gbk")
    yield _request("POST /ranking", rows=_RANKING, add_to="club")
    yield _request("POST /ranking/name", table="club", name="Cy")
    yield _request("POST /ranking/rename", table="club", title="club")
    yield _request("POST /ranking/restore", name="club", before="0", after="")
    yield _request("POST /ranking/delete", table="club")


def _about_playing():
    yield _request("GET /play", level="9x9/12", way="wasted")
    yield _request("POST /play/options", options='{"board": ["*.", ".."], "player": "Bo"}')
    for kind in ("losses", "due", "aim"):
        yield _request("GET /drill", kind=kind, count="2", seed="1")
    yield _request("GET /drill/ws", kind="one-five", count="2", seed="1")
    for page in ("/play/ws", "/replay/{number}", "/replay/{number}/clicks"):
        yield _request(f"GET {page}")


def _about_contests():
    replays = {"1.json": games.as_bytes(games.win(3))}
    entries = {"杯/cy.rar": rar5(replays), "杯/di.7z": seven_zip(replays), "杯/ed.zip": archive(game(2))}
    yield _request("GET /contest/mine/{rules}", since="2025-03", until="2025-03-02")
    yield _request("POST /contest", entries, **_SETTINGS)
    yield _request("POST /contest/{contest}/entries", {"ada.zip": archive(game(2))} | replays, one_entry="on")
    yield _request("POST /contest/{contest}/settings", **_SETTINGS)
    yield _request("POST /contest/{contest}/decide", games="SENT", verdict="admit", reason="seen", **_BACK)
    yield _request("POST /contest/{contest}/second", name="ada.zip", other="bo.zip", answer="join")
    yield _request("POST /contest/{contest}/rename", name="ada.zip", player="Ada")
    for route in ("GET /entry", "POST /remove", "POST /part"):
        yield _request(route.replace("/", "/contest/{contest}/"), name="ada.zip")
    for route in ("GET ", "POST /delete", "GET /games/{game}", "GET /games/{game}/viewer"):
        yield _request(route.replace(" ", " /contest/{contest}"), parts={"game": "SENT"})
    yield _request("GET /contest/{contest}/results.{ending}", **{"in": "zh"})


def _about_the_library():
    files = {"录像/a.json": games.as_bytes(games.win(4)), "录像/b.png": b"PNG", "c.csv": b"Time,3BV\n5,10\n"}
    yield _request("POST /uploads", bytes="1000") | {"query": [("files", "3")]}
    yield _request("POST /uploads/{drop}", files)
    yield _request("POST /uploads/{drop}/discard", files)
    yield _request("POST /library/import", files, rival="on")
    held = Question(ASKS, None, examine(ASKS).doubts)
    yield _request("POST /library/import/{key}/answer", table=held.id, asked=held.mark, answer="0")
    reading = {"table": held.id, "c0": "time_s", "c1": "clicks", "level": "beginner", "unit": "s", "won": "y"}
    for method in ("GET", "POST"):
        yield _request(f"{method} /library/import/{{key}}/table", dates="day", encoding="big5", **reading)
    yield _request("GET /library/question", table=held.id)
    for route in ("GET ", "GET /progress", "POST /cancel"):
        yield _request(route.replace(" ", " /library/import/{key}"))
    yield _request("GET /library", all="removed")
    yield _request("POST /library/undo", id="1")
    yield _request("POST /library/restore", id="GONE")
    yield _request("POST /library/names", name=["Ada", "Bo"], are="same", **_BACK)
    yield _request("POST /library/mine", name="Ada", **_BACK)
    yield _request("POST /library/rename", name="Bo", to="Cy", among="rival")
    yield _request("POST /library/give", id="1", to="rival", rival="Cy", **_BACK)
    yield _request("POST /games/give", id=["WON", "OTHER"], to="rival", rival="Cy", **_BACK)
    for page in ("library", "games"):
        yield _request(f"POST /{page}/take-back", change="CHANGE", **_BACK)
    yield _request("POST /library/repair", zone="Asia/Shanghai", accept_gaps="on")
    for form in ("watch", "unwatch"):
        yield _request(f"POST /library/{form}", folder="replays")
    for page in ("export.{kind}", "repair", "repair/{key}"):
        yield _request(f"GET /library/{page}")


def requests():
    """Quit is left out."""
    pages = ("/pulse", "/contest", "/plotly.min.js", "/static/{filename}")
    every = (
        *_about_games(),
        *_about_playing(),
        *_about_contests(),
        *_about_the_library(),
        *(_request(f"GET {page}") for page in pages),
        *(_request(f"POST {form}", **_BACK) for form in ("/shortcut", "/shortcut/decline", "/demo")),
        _request("POST /language", lang="en", **_BACK),
        _request("POST /demo/leave", next="/library"),
    )
    return [json.dumps(request).encode() for request in every]


def _odd(old, dice):
    if old and dice.random() < 0.25:
        return mutated(old.encode(errors="replace"), dice).decode(errors="surrogateescape")
    return dice.choice(_VALUES) if dice.random() < 0.4 else odd_text(dice)


def _change_value(request, dice):
    if pairs := request["parts"] + request["fields"] * 2:
        pair = dice.choice(pairs)
        pair[1] = _odd(pair[1], dice)


def _add_field(request, dice):
    key = dice.choice((*_ANY_FIELD, *(key for key, _ in request["fields"])))
    request.setdefault(dice.choice(("fields", "query")), []).insert(0, [key, _odd("", dice)])


def _drop_field(request, dice):
    request["fields"] = [pair for pair in request["fields"] if dice.random() < 0.6]


def _change_file(request, dice):
    if not request["files"]:
        return _change_value(request, dice)
    request["files"].append(file := list(dice.choice(request["files"])))
    saved_at, name, data = file
    folder, _, last = name.rpartition("/")
    odd = _odd(name, dice)
    file[:] = dice.choice(
        (
            (dice.choice((odd, "unreadable")), name, data),
            (
                saved_at,
                dice.choice((odd, f"{odd}/{last}", f"{folder}/{odd}", f"{name}/{odd}", odd + last)),
                data,
            ),
            (saved_at, name, mutated(data.encode("latin-1"), dice).decode("latin-1")),
        )
    )
    return None


def _change_sending(request, dice):
    header = {dice.choice(_HEADERS): dice.choice((dice.choice(_HEADER_VALUES), odd_text(dice)))}
    request |= dice.choice(
        ({"headers": header}, {"form_as": dice.choice(("parts", "files"))}, {"noise": dice.getrandbits(32)})
    )


_CHANGES = (
    *[_change_value] * 4,
    _change_file,
    _change_file,
    _add_field,
    _add_field,
    _drop_field,
    _change_sending,
    _change_sending,
)


def mutated_request(data, dice):
    """The route itself is never changed."""
    request = json.loads(data)
    for _ in range(dice.choice((1, 1, 2, 3))):
        dice.choice(_CHANGES)(request, dice)
    return json.dumps(request).encode()

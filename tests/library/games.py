"""Small games and histories for filling a library."""

import io
import json
import zipfile
from datetime import UTC, datetime, timedelta

from speedstats.filters import Filters
from speedstats.formats.writing import encode
from speedstats.library.attended_import import AttendedImport
from speedstats.library.practice import Round, Sheet, read_rounds
from tests.support import at, left, run_of

NOON = datetime(2025, 3, 1, 12)
CLOCKLESS = datetime(2002, 1, 1, 0, 5)  # where a computer with a dead battery starts
BOARD = [
    "........",
    "........",
    "........",
    "........",
    "........",
    "........",
    "*.*.....",
    "********",
]
HEADER = (
    "Day,Month,Year,Hour,Min,Sec,mode,Time,BBBV,BBBVs,style,cell0,cell1,cell2,cell3,cell4,cell5,cell6,cell7,"
    "cell8,Lcl,Rcl,Dcl,Leff,Reff,Deff,Openings,Islands,Path,GZiNi,HZiNi"
)


def win(seconds, start=NOON, player="Simulated Ada", **options):
    """A beginner win with 3BV 2, in two clicks."""
    clicks = at(0, left(0, 0)), at(round(seconds * 1000), left(1, 6))
    return run_of(BOARD, *clicks, started_at=start, player=player, **options)


def loss(seconds, start=NOON):
    return run_of(BOARD, at(0, left(0, 0)), at(round(seconds * 1000), left(0, 7)), started_at=start)


def as_bytes(run, format="json"):
    return encode(run, format)[0]


def row(seconds, start=NOON, *, late_s=0, bbbv=2, clicks=7):
    """The line that Arbiter's history would have for `win`, but with 7 left clicks."""
    end = start + timedelta(seconds=seconds + late_s)
    stamp = f"{end.day},{end.month},{end.year},{end.hour},{end.minute},{end.second}"
    rest = f"NF,40,4,3,4,2,1,0,0,0,{clicks},0,0,2,0,0,1,1,90,2,2"
    return f"{stamp},BEG,{seconds:.2f},{bbbv},{bbbv / seconds:.2f},{rest}"


def history(*rows):
    return "\r\n".join([HEADER, *rows, ""]).encode()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def folder_of(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def wins(*times):
    return {f"{seconds}.json": as_bytes(win(seconds)) for seconds in times}


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def stored(library):
    return {run["id"]: run for run in library.select(Filters()).to_pylist()}


def times(library):
    return sorted(run["time_s"] for run in library.select(Filters()).to_pylist())


def counts(summary):
    return summary.added, summary.merged, summary.duplicates, summary.failed


def dropped(library, path, **options):
    """An import as the app makes it, with no server."""
    work = AttendedImport(library, [path], **options)
    work.run(lambda done, total: None)
    return work


def practise(library):
    Sheet(library.disk).add(Round(datetime.now(UTC), "aim", True, 400))


def rounds(library):
    found, problems = read_rounds(library.disk)
    assert problems == []
    return found


def version_of(library):
    return json.loads((library.folder / "settings.json").read_bytes())["version"]

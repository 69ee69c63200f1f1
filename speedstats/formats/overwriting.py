"""Whether a file that the user named may be replaced. Only what speedstats can make again may be.

That is a replay of the same game, or a table as speedstats exported it, in this release or an earlier one.
Pictures and pages do not ask.
"""

import codecs
import io
import json
import os
import re
from contextlib import suppress
from pathlib import Path

from speedstats.errors import FileError, SpeedstatsError, in_file
from speedstats.files import typed_path
from speedstats.formats.archives import zips
from speedstats.formats.reading import load, read
from speedstats.formats.tables import workbook
from speedstats.game import Run, game_key, replay
from speedstats.language import LANGUAGES, _, message, speaking

# Whole headings, because a table to which the user added a column is theirs. A new export adds its own.
_OUR_HEADINGS = re.compile(
    r"id,[a-z0-9_,]+,game_key,stamp_step_s,site_id(,origin|,spelling,owner,rival,counted,note)?"  # games
    r"|id,click,t_ms,[a-z0-9_,]+,extra_ms,pause_ms"  # clicks
    r"|Rank,Name,Beginner,Intermediate,Expert,Total"  # a leaderboard
    r"|Rank,Name(,(Beginner( 9.9)?|Intermediate|Expert))+,Total,Checks,Entry,Decisions"  # a contest
)


def check_replaceable(path: str | os.PathLike[str], *, force: bool, run: Run | None = None) -> None:
    """Raise if writing there would lose something. `run` is the game to write, if it is no table."""
    name = typed_path(path)
    with in_file(path):
        if force or not os.path.isfile(name) or not (file := Path(name)).stat().st_size:  # noqa: PTH113
            return
        with suppress(SpeedstatsError):  # what cannot be read is not known to be ours
            if _is_our_table(file) if run is None else _is_same_game(file, run):
                return
        raise FileError(
            message("this file already exists, and it is not a table as speedstats saved it")
            if run is None
            else message("this file already exists, and it is not the same game"),
            message("choose another name, or say that it may be replaced").settled_by("force"),
        )


def _is_same_game(file: Path, run: Run) -> bool:
    return game_key(replay(read(file))) == game_key(replay(run))


def _is_our_table(file: Path) -> bool:
    with file.open("rb") as opened:
        start = opened.readline(2**16)
    if start.startswith(codecs.BOM_UTF8):
        return bool(_OUR_HEADINGS.fullmatch(start.decode("utf-8-sig", "replace").rstrip()))
    return _is_our_parquet(file) if start.startswith(b"PAR1") else _is_our_workbook(load(file))


def _is_our_parquet(file: Path) -> bool:
    """A library's own table has more metadata, and pandas signs what it writes."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(pa.OSFile(os.fsencode(file))) as table:
            schema = table.schema_arrow
        notes = schema.metadata or {}
        is_unsigned = notes.keys() == {b"pandas"} and "creator" not in json.loads(notes[b"pandas"])
        return is_unsigned and bool(_OUR_HEADINGS.fullmatch(",".join(schema.names)))
    except (pa.ArrowException, OSError, ValueError, TypeError):
        return False


def _is_our_workbook(data: bytes) -> bool:
    """It has a contest's sheets, and no spreadsheet program has saved it since."""
    if not workbook.recognises(data) or list(workbook.sheets(data)) not in map(_contest_sheets, LANGUAGES):
        return False
    with zips.opened(io.BytesIO(data)) as parts:
        properties = (info for info in parts.infolist() if info.filename == "docProps/core.xml")
        return any(b"lastModifiedBy" not in zips.read_member(parts, info) for info in properties)


def _contest_sheets(language: str) -> list[str]:
    with speaking(language):
        return [_("Results"), _("Counted games"), _("Checks"), _("Decisions"), _("Rules")]

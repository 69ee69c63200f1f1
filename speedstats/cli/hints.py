"""What to type, for each setting or action that a message can point to."""

from speedstats.language import Hint

_TYPED = {
    "all_wins": "--all",
    "columns": '--column {key}="{heading}"',
    "day_first": "--day-first / --month-first",
    "encoding": "--encoding NAME",
    "import": "speedstats import FOLDER",
    "imports": "speedstats imports",
    "level": "--level LEVEL",
    "library": '--library "{folder}"',
    "players": "speedstats players",
    "port": "--port N",
    "rebuild": "speedstats rebuild",
    "remove": "speedstats remove {ids}",
    "restore": "speedstats remove --undo {ids}",
    "undo_import": "speedstats imports --undo {id}",
    "runs": "speedstats runs",
}


def typed(hint: Hint) -> str:
    return _TYPED[hint.code].format_map(hint.values)

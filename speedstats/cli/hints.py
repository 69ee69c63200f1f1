"""What to type, for each setting or action that a message can point to."""

from speedstats.language import Hint

_TYPED = {
    "accept_gaps": "speedstats rebuild --accept-gaps",
    "give_away": "speedstats imports --rival {id}",
    "claim": "speedstats imports --mine {id}",
    "name_import": 'speedstats imports --rival ID --name "NAME"',
    "all_wins": "--all",
    "analyze": "speedstats analyze FILE",
    "beginner": "--beginner 8x8 / --beginner 9x9",
    "beginner_9x9": "--beginner 9x9",
    "nf_ranking": "speedstats rank TABLE --nf / --all-styles",
    "odd_ranking_rows": "speedstats rank TABLE --odd-rows skip / --odd-rows keep",
    "ignore_ranks": "speedstats rank TABLE --ignore-ranks",
    "rank": "speedstats rank TABLE",
    "save_ranking": "speedstats rank TABLE --save NAME",
    "times": "--times BEG INT EXP",
    "level_or_column": '--level LEVEL / --column {key}="{heading}"',
    "at": "--at SECONDS",
    "columns": '--column {key}="{heading}"',
    "day_first": "--day-first / --month-first",
    "year_first": "--year-first / --day-first",
    "result": '--column result="{heading}" --won WORD / --ignore "{heading}"',
    "unit": "{units}",
    "odd_rows": "--odd-rows skip / --odd-rows keep",
    "sheet": '--sheet "NAME"',
    "encoding": "--encoding NAME",
    "force": "--force",
    "import": "speedstats import FOLDER",
    "import_file": "speedstats import FILE",
    "imports": "speedstats imports",
    "join": "speedstats players --join",
    "level": "--level LEVEL",
    "library": '--library "{folder}"',
    "metrics": "speedstats metrics",
    "mines": "--mines N",
    "players": "speedstats players",
    "port": "--port N",
    "reason": '--reason "TEXT"',
    "profile": "speedstats profile",
    "rebuild": "speedstats rebuild",
    "remove": "speedstats remove {ids}",
    "restore": "speedstats remove --undo {ids}",
    "undo_import": "speedstats imports --undo {id}",
    "runs": "speedstats runs",
    "work_on": "speedstats practice --work-on FIGURE",
}


def typed(hint: Hint) -> str:
    return _TYPED[hint.code].format_map(hint.values)

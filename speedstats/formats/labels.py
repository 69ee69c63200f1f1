"""The names of players and programs, as replays write them."""

import re

from speedstats.formats.text import decode_name

UNNAMED_RIVAL = "Unnamed rival"

# What programs write until the player types a name.
_PLACEHOLDERS = frozenset(
    {
        "anonymous",
        "anonymous! press f5 for setup",  # Arbiter
        "minesweeper clone",
        "saolei.online",  # saolei.wang's practice page
        "双击设置姓名",  # FreeSweeper: "double-click to set the name"
        "匿名玩家(anonymous player)",  # Metasweeper
    }
)


def is_placeholder(name: str | None) -> bool:
    return (name or "").strip().lower() in _PLACEHOLDERS


def player_name(data: bytes) -> tuple[str | None, dict[str, str]]:
    """What `decode_name` gives, but a placeholder is no player."""
    name, name_bytes = decode_name(data)
    return (None, {}) if is_placeholder(name) else (name, name_bytes)


def program_name(text: str | None) -> str | None:
    """Metasweeper signs with the first character of its Chinese name and its version, as in `元3.2.1`."""
    return re.sub(r"\A元 ?(?=\d)", "Metasweeper ", (text or "").strip()) or None

"""The words that histories use for levels, results, modes and styles."""

import re

from speedstats.formats.tables import CellError, word
from speedstats.game.levels import CUSTOM, LEVELS
from speedstats.language import N_, message


def _meanings(**words: str) -> dict[str, str]:
    return {word(text): meaning for meaning, texts in words.items() for text in (meaning, *texts.split(", "))}


_LEVELS = _meanings(
    beginner="beg, b, 初级, 初級, anfänger, débutant, principiante, новичок",
    beginner_8x8="8x8, beginner 8x8, 8x8/10",
    beginner_9x9="9x9, beginner 9x9, 9x9/10",
    intermediate="int, i, inter, 16x16, 16x16/40, 中级, 中級, "
    "fortgeschritten, intermédiaire, intermedio, любитель",
    expert="exp, e, 30x16, 16x30, 30x16/99, 16x30/99, 高级, 高級, 上級, "
    "experte, profi, experto, профессионал",
    custom="cus, 自定义, 自定義",
)
# Other games have these levels too, so they do not show that a table is of Minesweeper.
_COMMON_LEVELS = _meanings(
    beginner="easy, leicht, facile, fácil, 简单, 簡單",
    intermediate="medium, mittel, moyen, medio, 中等",
    expert="hard, advanced, schwer, difficile, difícil, 困难, 困難",
)
_YES = "1, 1.0, 1,0, true, yes, y, x, ✓, ✔, wahr, vrai, verdadero, ja, oui, 是"
_NO = "0, 0.0, 0,0, false, no, n, falsch, faux, falso, nein, non, 否"
_TRUTH = _meanings(yes=_YES, no=_NO)
_RESULTS = _meanings(
    won="win, w, victory, success, complete, completed, 胜, 胜利, 赢, 成功, 完成, 勝, 勝利, "
    f"gewonnen, sieg, gagné, victoire, ganada, victoria, победа, {_YES.replace(' x,', '')}",
    lost="loss, lose, l, blast, fail, failed, defeat, 负, 败, 失败, 输, 負, 敗, 失敗, "
    f"verloren, niederlage, perdu, défaite, perdida, derrota, поражение, {_NO}",
    unfinished="restart, restarted, abandoned, quit, dnf, 未完成",
)
_MODES = _meanings(
    standard="classic, normal, std, 标准, 经典",
    no_guess="ng, 无猜",
    known_board="upk, replay, retry",
    assisted="cheat, lucky, lucky mode",
    other="win7",
)
_STYLES = _meanings(
    NF="no flag, no flags, noflag, non-flag, 盲扫, 无标", FL="flag, flags, flagging, 标雷, 标旗"
)
_WITH_STYLE = re.compile(r"(.*?)[ (/,_-]*((?<![a-z])(?:nf|fl|no flags?)|盲扫|标雷)\)?")
_BLANKS = frozenset(
    ("", "-", "–", "—", "?", "n/a", "na", "#n/a", "#nv", "nan", "nat", "null", "none", "<na>")
)
_FORMULA_ERROR = re.compile(r"#[¡¿]?[^\W\d][\w/]*[!?]")


def is_blank(text: str) -> bool:
    """Whether a cell says nothing. A formula's error, such as #DIV/0!, does not."""
    return text.lower() in _BLANKS or _FORMULA_ERROR.fullmatch(text) is not None


def split_style(text: str) -> tuple[str, str | None]:
    """A level or a mode, and the style that is written with it or in its place.

    >>> split_style("Expert (NF)"), split_style("Flag"), split_style("Classic")
    (('expert', 'NF'), ('', 'FL'), ('Classic', None))
    """
    if style := play_style(text):
        return "", style
    found = _WITH_STYLE.fullmatch(word(text[:100]))
    return (found[1], play_style(found[2])) if found else (text, None)


def level_in(cell: str) -> str | None:
    """The level in a cell that is known to be of Minesweeper."""
    text = split_style(cell)[0]
    return level_named(text) or _COMMON_LEVELS.get(word(text))


def level_named(text: str) -> str | None:
    """A level's key. `beginner_8x8` is a Beginner that cannot be the 9×9 one."""
    return _LEVELS.get(word(text).replace("×", "x").replace("(", "").replace(")", ""))


def _one_of(*words: str) -> str:
    return message("write one of these: {choices}", choices=", ".join(words))


def level(text: str) -> str:
    if found := level_in(text):
        return found
    raise CellError(text, N_("{text} is not a level"), _one_of(*LEVELS, CUSTOM))


def result_named(text: str) -> str | None:
    return _RESULTS.get(word(text))


def is_tick(text: str) -> bool:
    """Whether it is a plain yes or no, which says nothing of what was asked."""
    return word(text) in _TRUTH


def is_a_loss(text: str) -> bool:
    return len(text) > 1 and result_named(text) in ("lost", "unfinished") and not is_tick(text)


def result(text: str) -> str:
    if found := result_named(text):
        return found
    raise CellError(text, N_("{text} is not a result"), _one_of("won", "lost", "unfinished"))


def ending(text: str) -> str:
    """The result in a log that has words of its own for a game that was given up."""
    is_a_word = text.replace(" ", "").isalpha()
    return "unfinished" if is_a_word and not result_named(text) else result(text)


def game_mode(text: str) -> str:
    name = word(split_style(text)[0]) or "standard"
    if re.search("guessable|recursive", name):  # mines move, or the program clicks, to help the player
        return "assisted"
    return _MODES.get(name) or ("no_guess" if re.search("no.?guess|无猜", name) else "other")


def play_style(text: str) -> str | None:
    return _STYLES.get(word(text))


def truth(text: str) -> bool:
    if found := _TRUTH.get(word(text)):
        return found == "yes"
    raise CellError(text, N_("{text} is neither yes nor no"), message("write 1 or 0"))


def nf_mark(text: str) -> str:
    """The style in a column that is ticked for NF."""
    return play_style(text) or ("NF" if truth(text) else "FL")


def site_id(text: str) -> str | None:
    """A game's number. One that a spreadsheet rounded to 4.17E+09 would pass for another game's."""
    digits = re.sub(r"[.,]0{1,2}$|[.,'\s]", "", text)
    return digits if digits.isdecimal() else None

"""The link that a page offers, for each setting or action that a message can point to."""

from speedstats.language import N_, Message, _

_LINKS = {
    "accept_gaps": ("/library/repair", N_("Repair the library")),
    "all_wins": ("/progress?all_wins=1", N_("Count every win")),
    "claim": ("/library#imports", N_("Your imports")),
    "give_away": ("/library#imports", N_("Your imports")),
    "import": ("/library", N_("Add games")),
    "import_file": ("/library", N_("Add games")),
    "imports": ("/library#imports", N_("Your imports")),
    "join": ("/library#names", N_("Names")),
    "name_import": ("/library#imports", N_("Your imports")),
    "players": ("/library#names", N_("Names")),
    "rank": ("/ranking", N_("Add a ranking")),
    "rebuild": ("/library/repair", N_("Repair the library")),
    "remove": ("/games", N_("All games")),
    "runs": ("/games", N_("All games")),
    "work_on": ("/coach#focus", N_("Coach")),
    "save_ranking": ("/ranking", N_("Add a ranking")),
}


def link_for(text: object) -> tuple[str, str] | None:
    """An address and its label. A setting that a page asks about in a form of its own has none."""
    if isinstance(text, Message) and text.hint and text.hint.code in _LINKS:
        address, label = _LINKS[text.hint.code]
        return address, _(label)
    return None

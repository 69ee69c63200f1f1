"""What `rank` prints."""

from speedstats.language import _
from speedstats.ranking import text as wording
from speedstats.ranking.standing import Standing
from speedstats.ui import terminal as output


def show_standing(standing: Standing, *, details: bool) -> None:
    output.say(wording.headline(standing), bold=True)
    if sentences := wording.sentences(standing):
        output.paragraphs(sentences)
    if standing.levels and standing.place not in standing.levels.values():
        output.say()
        level, *figures = wording.level_heads()
        output.table((level, *(f">{head}" for head in figures)), wording.level_rows(standing))
    if notes := wording.notes(standing):
        output.say()
    for note in notes:
        output.say(note)
    if details:
        output.say()
        output.say(_("How is this worked out?"), bold=True)
        for text in wording.details(standing):
            output.wrapped(text)

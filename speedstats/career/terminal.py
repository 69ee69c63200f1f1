"""What `bests` and `progress` print."""

from collections.abc import Iterable, Mapping
from typing import Any

from speedstats.career import bests_text as words
from speedstats.career.bests import Bests
from speedstats.career.bests_text import Listing
from speedstats.career.overview import Progress
from speedstats.career.progress import topics
from speedstats.career.text import headline, told
from speedstats.filters import Filters
from speedstats.language import _
from speedstats.ui import terminal as output
from speedstats.ui.scope_text import only


def show_listing(listing: Listing, records: Iterable[Mapping[str, Any]] | None) -> None:
    """The table, or if `records` are given, those as JSON."""
    if records is None:
        output.say(listing.title, bold=True)
        output.table(listing.heads, listing.rows)
        output.say()
    for record in records or ():
        output.emit(record)


def show_coverage(filters: Filters, caveat: str) -> None:
    """On standard output, so that it stays with the figures when they are saved or passed on."""
    if filters:
        output.say(only(filters), bold=True)
        if caveat:
            output.say(caveat)
        output.say()


def show_bests(bests: Bests, filters: Filters) -> None:
    listing = words.bests_listing(bests)
    output.table(listing.heads, listing.rows, strong=2)
    if total := words.total_sentence(bests.total, filters):
        output.say()
        output.say(total, bold=True)


def show_progress(progress: Progress, filters: Filters, *, details: bool) -> None:
    output.say(words.selection_headline(progress) if filters.partial else headline(progress), bold=True)
    findings = told(progress, filters.sound(topics(progress)))
    output.paragraphs({finding.title: finding.answer for finding in findings})
    for listing in words.tables_of_form(progress, filters):
        if listing.rows:
            output.say()
            # On its side, so that a level fits on one screen.
            heads, *rows = zip([head.removeprefix(">") for head in listing.heads], *listing.rows, strict=True)
            output.table([heads[0], *(f">{head}" for head in heads[1:])], rows)
    if details:
        methods = {finding.title: finding.details for finding in findings if finding.details}
        if len(progress.averages) and not filters.by_time:
            methods[_("Averages")] = words.averages_explained()
        output.say()
        output.say(_("How is this worked out?"), bold=True)
        output.paragraphs(methods)
    output.say()

"""Where the player stands in a ranking that they dropped or pasted."""

from contextlib import ExitStack
from dataclasses import replace
from datetime import date
from pathlib import Path

from aiohttp import web

from speedstats.errors import SpeedstatsError, UsageError
from speedstats.formats.rankings import LEVEL_KEYS, SCORES
from speedstats.language import Hint, _, message, translated
from speedstats.library import Library
from speedstats.library.seen import stamp_of
from speedstats.ranking import store
from speedstats.ranking import text as wording
from speedstats.ranking.own_standing import my_standing
from speedstats.ranking.plots import plot_field, plot_rank_history
from speedstats.ranking.table import Ranking, read_ranking, sample_ranking
from speedstats.ui import uploads
from speedstats.ui.pictures import picture
from speedstats.ui.visit import Notice, Visit, get, once, post

_MOST_PROBLEMS = 20


def _page(visit: Visit, status: int = 200, **values: object) -> web.Response:
    scores = [(key, wording.score_name(key)) for key in SCORES]
    tables = store.saved_names(visit.app.library)
    return visit.page("ranking", status=status, tables=tables, scores=scores, **values)


def standing(visit: Visit) -> web.Response:
    name = visit.query.get("table")
    ranking = store.saved_ranking(name, visit.app.library)
    if ranking is None and name:
        return _page(visit, gone=store.not_saved(name).line)
    if ranking is None and not visit.is_demo:
        return _page(visit)
    ranking = sample_ranking() if ranking is None else ranking
    times = [visit.query.get(key, "").strip() for key in LEVEL_KEYS]
    beginner = visit.query.get("beginner_size") or "8x8"
    mine = my_standing(visit.scope, ranking, times=times, beginner=beginner)
    pictures = [picture(_("Where would I stand?"), plot_field, mine.standing)]
    if mine.standing.has_history and not any(times):
        climb = _("Am I climbing?"), plot_rank_history, ranking, visit.scope.own_runs()
        pictures.append(picture(*climb, beginner=beginner, names=mine.standing.own_names))
    answer = wording.describe(mine.standing, wording.whose_games(mine))
    return _page(visit, standing=mine.standing, answer=answer, pictures=pictures)


def _read(visit: Visit, sources: list[Path | bytes]) -> Ranking:
    """With the settings of the form, and of the ranking that they are added to."""
    form = {key: str(value).strip() for key, value in visit.form.items()}
    score, heading = form.get("score") or "total", form.get("heading")
    if form.get("lone") in SCORES:  # the answer to a question goes before the settings
        score, heading = form["lone"], form.get("lone_heading")
    first = store.saved_ranking(form["add_to"], visit.app.library) if form.get("add_to") else None
    return read_ranking(
        *sources,
        plus_one="plus_one" in form or (first is not None and first.plus_one),
        nf="nf" in form or (first is not None and first.nf),
        all_styles="all_styles" in form,
        level=score if score in LEVEL_KEYS and not heading else None,
        columns={score: heading} if heading else None,
        encoding=form.get("encoding") or None,
        odd_rows=form.get("odd_rows"),  # type: ignore[arg-type]
        ignore_ranks="ignore_ranks" in form,
    )


def _question(visit: Visit, error: SpeedstatsError) -> dict[str, object]:
    """A button for each answer, and the fields that send the same table again. Empty if none can help."""
    hint = error.line.hint
    fields = {key: str(value) for key, value in visit.form.items()}
    match hint:
        case Hint("level_or_column", values):
            fields["lone_heading"] = str(values["heading"])
            answers = [("lone", key, wording.score_name(key)) for key in SCORES]
        case Hint("nf_ranking"):
            answers = [("nf", "yes", _("Only games without flags")), ("all_styles", "yes", _("All games"))]
        case Hint("odd_ranking_rows"):
            answers = [
                ("odd_rows", "skip", _("Leave these rows out")),
                ("odd_rows", "keep", _("Use them as they are")),
            ]
        case Hint("ignore_ranks"):
            answers = [("ignore_ranks", "yes", _("Use only the times"))]
        case _:
            return {}
    return {"answers": answers, "fields": fields}


def _without_folder(error: SpeedstatsError) -> str:
    """The folder of an upload is temporary, and means nothing to the user."""
    error.file = error.file and Path(error.file).name
    return translated(error.line)


def add(visit: Visit) -> web.Response:
    rows, name = _field(visit, "rows"), _field(visit, "add_to")
    library, undo = visit.app.library, None
    with ExitStack() as copies:
        drop = copies.enter_context(uploads.dropped(visit)) if visit.form.get("drop") else None
        try:
            if drop and drop.errors:
                raise drop.errors[0]
            if drop:
                ranking = _read(visit, [*drop.paths])
            elif rows.strip():
                ranking = replace(_read(visit, [rows.encode()]), title=date.today().isoformat())
            else:
                raise UsageError(message("there are no rows yet"), message("paste them, or drop a file"))
            if name:
                ranking, undo = store.add_pages(name, ranking, library)
        except SpeedstatsError as error:
            if (question := _question(visit, error)) and drop:
                copies.pop_all()
                uploads.keep_for_answer(visit, drop)
            return _page(visit, 200 if question else 422, problem=_without_folder(error), question=question)
    if undo:
        text = _("Rows now in {name}: {count:,}.").format(name=name, count=len(ranking))
    else:
        store.save_ranking(ranking, name := store.free_name(ranking.title, library), library)
        text = _("This ranking is kept for next time, as {name}.").format(name=name)
    problems = [*map(translated, ranking.warnings), *map(_without_folder, ranking.errors)]
    if more := problems[_MOST_PROBLEMS:]:
        problems[_MOST_PROBLEMS:] = [_("Other problems: {count:,}").format(count=len(more))]
    return _show(visit, name, Notice(text, undo and _undo_form(undo), problems))


def _show(visit: Visit, name: str | None, notice: Notice) -> web.Response:
    """The times that are being tried come along in the form's address."""
    tried = {key: visit.query.get(key) for key in (*LEVEL_KEYS, "beginner_size")}
    return visit.redirect(visit.url("/ranking", table=name, **tried), notice)


def _undo_form(undo: store.Undo) -> tuple[str, dict[str, str]]:
    return "/ranking/restore", undo._asdict()


def _field(visit: Visit, key: str) -> str:
    return str(visit.form.get(key, ""))


def keep_name(visit: Visit) -> web.Response:
    table = _field(visit, "table")
    names = store.keep_own_names(table, map(str, visit.form.getall("name", [])), visit.app.library)
    return _show(visit, table, Notice(wording.name_kept(table, names)))


def rename(visit: Visit) -> web.Response:
    name = store.rename_ranking(_field(visit, "table"), _field(visit, "title"), visit.app.library)
    return _show(visit, name, Notice(_("This ranking is now called {name}.").format(name=name)))


def forget(visit: Visit) -> web.Response:
    undo = store.forget_ranking(_field(visit, "table"), visit.app.library)
    return _show(
        visit, None, Notice(_("The ranking {name} is deleted.").format(name=undo.name), _undo_form(undo))
    )


def restore(visit: Visit) -> web.Response:
    undo = store.Undo(*(_field(visit, key) for key in store.Undo._fields))
    name = store.restore_ranking(undo, visit.app.library)
    return _show(visit, name, Notice(_("The ranking {name} is back as it was.").format(name=name)))


def _stamp(library: Library) -> object:
    return {path.name: stamp_of(str(path)) for path in library.disk.rankings.glob("*.json")}


_FORMS = {"": add, "/name": keep_name, "/rename": rename, "/delete": forget, "/restore": restore}
routes = [
    get("/ranking", standing),
    *(post(f"/ranking{path}", once(form, _stamp)) for path, form in _FORMS.items()),
]

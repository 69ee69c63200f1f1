"""The career's report, to save as one file."""

from aiohttp import web

from speedstats.coaching.pages import coaching_job
from speedstats.errors import SpeedstatsError
from speedstats.language import _, pgettext, speaking
from speedstats.ui.jobs import Job, apart
from speedstats.ui.visit import Visit, download, get, result_of
from speedstats.web.summary import ranking_for
from speedstats.workers import OnProgress


def _report(visit: Visit) -> Job[str]:
    chosen, ranking, review = visit.scope, ranking_for(visit.scope, None), coaching_job(visit)
    language = pgettext("this language's code in an address, such as zh", "en")
    all_wins = bool(visit.query.get("all_wins"))
    note = _("This is a simulated career. No person played these games.") if visit.is_demo else ""

    def work(progress: OnProgress) -> str:
        review.follow(progress)
        # The rest of the report needs no replay.
        coaching = (
            None if isinstance(review.outcome.exception(), SpeedstatsError) else review.outcome.result()
        )

        def write(_progress: OnProgress) -> str:
            from speedstats.web.report import report  # it loads matplotlib

            with speaking(language):
                runs = chosen.own_runs()
                return report(
                    runs,
                    ranking=ranking,
                    coaching=coaching,
                    all_wins=all_wins,
                    note=note,
                    library=chosen.library,
                )

        return apart(write, progress)

    return visit.job(("report", language, all_wins, *visit.chosen.items()), work)


def report_page(visit: Visit) -> web.Response:
    result_of(_report(visit), _("We are making your report. You can play meanwhile."))
    return visit.page("report")


def report_file(visit: Visit) -> web.Response:
    """A page that waited for a download would wait for ever, so the waiting is `report_page`'s."""
    outcome = _report(visit).outcome
    if not outcome.done() or outcome.exception():
        return visit.redirect(visit.url("/progress/report", all_wins=visit.query.get("all_wins")))
    return download("speedstats-report.html", outcome.result().encode(), "text/html")


routes = [get("/progress/report", report_page), get("/progress/report.html", report_file)]

"""The command that shows a run: replay."""

import os
import tempfile
from pathlib import Path

import click

from speedstats.cli import output
from speedstats.cli.options import PATH, json_option, library_option
from speedstats.errors import in_file

commands = click.Group()


@commands.command(epilog="Example: speedstats replay last --ghost pb:expert")
@click.argument("run")
@click.option("--html", "out", type=PATH, metavar="OUT", help="Only write the viewer, as one offline file.")
@click.option("--ghost", metavar="RUN", help="A second run: a ghost on the same board, else a pace line.")
@click.option("--at", "at_s", type=float, metavar="SECONDS", help="Open paused at this time.")
@click.option("--no-browser", is_flag=True, help="Print the page's address without opening it.")
@library_option
@json_option
def replay(
    run: str,
    out: Path | None,
    ghost: str | None,
    at_s: float | None,
    no_browser: bool,
    library: Path | None,
    as_json: bool,
) -> None:
    """Watch a run: a file, a stored run's id, `last` or `pb:LEVEL`."""
    from speedstats.analysis import Analysis
    from speedstats.cli.inputs import one_run
    from speedstats.web.pages import open_browser
    from speedstats.web.viewer import viewer

    def replayed(name: str) -> Analysis:
        with in_file(name):
            return Analysis(one_run(name, library))

    page = viewer(replayed(run), None if ghost is None else replayed(ghost), at_s=at_s)
    if out is not None:
        page.save(out)
        output.done({"out": str(out)}, f"Wrote {out}", as_json)
        return
    with in_file("the temporary folder"):
        # The page outlives the command, because a browser reads it later.
        descriptor, name = tempfile.mkstemp(prefix="speedstats-replay-", suffix=".html")
        with os.fdopen(descriptor, "wb") as file:
            file.write(page.html.encode())
    url = Path(name).as_uri()
    output.done({"out": name}, url, as_json)
    if not no_browser and not open_browser(url):
        output.note("No browser could be started. Open that address in one.")

"""From a mouse release to the drawn result on an expert board, beside a page that only echoes."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from aiohttp import web
from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import ROOT, ROUNDS, python, verdict
from speedstats.game import deal
from speedstats.ui.server import listen

FRAME_MS = 1000 / 60
SEED, CELL_PX = 7, 24
CLICKS, CLICKS_WHILE_STORING = 60, 6

ECHO_PAGE = """<body data-state="ready"><canvas id="board" width="720" height="384"></canvas><script>
const socket = new WebSocket(`ws://${location.host}/ws`), pen = board.getContext("2d");
onmousedown = onmouseup = (event) => socket.send(JSON.stringify({ op: "cells", at: event.offsetX }));
socket.onmessage = ({ data }) => pen.fillRect(JSON.parse(data).at, 0, 1, 1);
</script>"""

# The press and the release get an answer each. The result is drawn by the frame after the second.
PROBE = """let answers, finish, released;
addEventListener("mousedown", () => {
  answers = 0;
  window.drawn = new Promise((resolve) => { finish = resolve; });
}, true);
addEventListener("mouseup", (event) => { released = event.timeStamp; }, true);
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      if (JSON.parse(data).op !== "cells" || ++answers !== 2) return;
      requestAnimationFrame(() => setTimeout(() => finish(performance.now() - released)));
    });
  }
};"""


@contextmanager
def serving(*args: str) -> Iterator[str]:
    command = [sys.executable, "-m", *args]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", cwd=ROOT) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def delays(page: Page, cells: list[tuple[int, int]]) -> list[float]:
    box, found = page.locator("#board").bounding_box(), []
    for x, y in cells:
        page.mouse.click(box["x"] + (x + 0.5) * CELL_PX, box["y"] + (y + 0.5) * CELL_PX)
        found.append(page.evaluate("drawn"))
    return found


def restart(page: Page) -> None:
    """On the play page this starts storing the game in hand."""
    page.keyboard.press("F2")
    page.wait_for_selector("[data-state=ready]")


def run() -> Iterator[bool]:
    board = deal(30, 16, 99, seed=SEED)
    safe = [board.xy(cell) for cell, mine in enumerate(board.layout) if not mine]
    rng = np.random.default_rng(SEED)
    with tempfile.TemporaryDirectory() as library, sync_playwright() as playwright:
        python("-m", "speedstats", "import", ROOT / "sample_replays", "--library", library)
        play = ("play", "--no-browser", "--level", "expert", "--seed", str(SEED), "--library", library)
        with serving("speedstats", *play) as ours, serving("benchmarks.play") as echo:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            pages = [browser.new_page(), browser.new_page()]
            for page, url in zip(pages, (ours, echo), strict=True):
                page.add_init_script(PROBE)
                page.goto(url, wait_until="networkidle")
            for what, clicks, games in (("in play", CLICKS, 1), ("while storing", CLICKS_WHILE_STORING, 10)):
                found = [[], []]
                for _ in range(ROUNDS):
                    deals = [[safe[i] for i in rng.permutation(len(safe))[:clicks]] for _ in range(games)]
                    for page, times in zip(pages, found, strict=True):
                        for cells in deals:
                            times += delays(page, cells)
                            restart(page)
                        page.wait_for_timeout(300)  # so that our storing does not slow the echo
                p99, echo_p99 = (float(np.percentile(times, 99)) for times in found)
                label = f"release to drawn result {what}, p99 of {len(found[0])}, against an echo"
                yield verdict(label, p99, echo_p99, 1 + FRAME_MS / echo_p99, "ms")
                print("       medians: {:.1f} against {:.1f} ms".format(*map(np.median, found)))
            browser.close()


def serve_echo() -> None:
    async def page(_: web.Request) -> web.Response:
        return web.Response(text=ECHO_PAGE, content_type="text/html")

    async def echo(request: web.Request) -> web.WebSocketResponse:
        connection = web.WebSocketResponse(compress=False)
        await connection.prepare(request)
        async for message in connection:
            await connection.send_str(message.data)
        return connection

    application, listener = web.Application(), listen(0)
    application.add_routes([web.get("/", page), web.get("/ws", echo)])
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    web.run_app(application, sock=listener, print=None)


if __name__ == "__main__":
    serve_echo()

"""The viewer: how soon a seek in a twenty-minute game is drawn, and how large an expert game's page is."""

import random
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

import speedstats as ss
from benchmarks.harness import best_times, corpus, verdict

SEEKS = 200
FRAME_MS = 1000 / 60

# A seek comes just after one frame, the worst moment, and counts until the next has been painted.
_TIME_SEEKS = """async (times) => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const scrub = document.getElementById("scrub"), took = [];
  for (const ms of times) {
    await painted();
    const start = performance.now();
    scrub.value = ms;
    scrub.dispatchEvent(new Event("input"));
    await painted();
    took.push(performance.now() - start);
    if (viewer.transport.ms !== ms) throw new Error(`the seek to ${ms} ms was not made`);
  }
  return took;
}"""


def run() -> Iterator[bool]:
    chromium = shutil.which("chromium") or sys.exit("Install chromium to measure the viewer.")
    game = ss.analyze(corpus() / "formats" / "v4_60x36_twenty_minutes.evf")
    times = random.Random(0).sample(range(game.replay.time_ms), SEEKS)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder) / "viewer.html"
        ss.viewer(game, at_s=0).save(path)
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_viewport_size({"width": 1280, "height": 900})

        def seeks() -> float:
            page.goto(path.as_uri())
            return float(np.percentile(page.evaluate(_TIME_SEEKS, times), 99))

        (p99,) = best_times(seeks)
    yield verdict("a seek drawn (99th percentile), against a 60 Hz frame", p99, FRAME_MS, 3, "ms")
    size = len(ss.viewer(corpus() / "formats" / "expert_flagging.avf").html.encode())
    yield verdict("an expert game's viewer, against its limit", size / 1000, 500, 1, "kB")

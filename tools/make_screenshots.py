"""Remake the manual's pictures of the app, in each language: `python -m tools.make_screenshots`.

It needs Playwright, chromium on PATH and a font for Chinese.
"""

import io
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from speedstats.language import LANGUAGES

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
# Each picture's page, and what to click there first.
_PAGES = {
    "today": ("/", None),
    "game": ("/games/pb:expert?at=21", None),
    "progress": ("/progress", None),
    "coach": ("/coach", None),
    "drill": ("/drill?seed=7", "#next"),
    "play": ("/play", "#sheet"),
}
NAMES = ("welcome", *_PAGES)


@contextmanager
def _app() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as library:
        command = [sys.executable, "-m", "speedstats", "app", "--no-browser", "--library", library]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as app:
            assert app.stdout
            try:
                yield next(found[0] for line in app.stdout if (found := re.search(r"http://\S+", line)))
            finally:
                app.terminate()


def _save(page: Page, path: Path) -> None:
    page.wait_for_selector("progress:visible", state="detached")
    for frame in page.frames:
        frame.wait_for_selector("#plan:disabled", state="detached")
        frame.wait_for_function("() => [...document.images].every((image) => image.complete)")
    page.wait_for_timeout(3000)  # charts and boards are drawn last
    path.parent.mkdir(exist_ok=True)
    Image.open(io.BytesIO(page.screenshot())).quantize(256).save(path, optimize=True)


def main() -> None:
    with _app() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for language in LANGUAGES:
            page = browser.new_context(viewport={"width": 1200, "height": 820}, locale=language).new_page()
            page.set_default_timeout(120_000)
            page.goto(address)
            _save(page, PICTURES / language / "welcome.png")
            page.click("#demo")
            page.wait_for_selector(".banner")
            for name, (path, button) in _PAGES.items():
                page.goto(urljoin(address, path))
                if button:
                    page.click(button)
                _save(page, PICTURES / language / f"{name}.png")


if __name__ == "__main__":
    main()

"""Putting a page's style, ES modules and data into the page itself, so that it needs nothing else."""

import base64
import re
from collections.abc import Mapping
from importlib.resources import files

from markupsafe import Markup

from speedstats.web.pages import render

_IMPORT = re.compile(r'from "\./([\w-]+\.js)"')


def app_page(name: str, data: Mapping[str, object], **values: object) -> str:
    """The template NAME.html with NAME.css, and NAME.js with all that it imports."""
    modules: dict[str, str] = {}
    waiting = [f"{name}.js"]
    while waiting:
        if (module := waiting.pop()) not in modules:
            source = _static(module)
            waiting += _IMPORT.findall(source)
            # A module in a data: URL has no folder, so it finds the others through the import map.
            encoded = base64.b64encode(_IMPORT.sub(r'from "\1"', source).encode()).decode()
            modules[module] = f"data:text/javascript;base64,{encoded}"
    style = Markup(_static("app.css") + _static(f"{name}.css"))
    return render(
        f"{name}.html", style=style, imports={"imports": modules}, main=f"{name}.js", data=data, **values
    )


def _static(name: str) -> str:
    return (files("speedstats.web") / "static" / name).read_text(encoding="utf-8")

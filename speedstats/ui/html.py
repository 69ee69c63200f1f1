"""Pages: templates that keep users' text as text."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from speedstats.errors import printable
from speedstats.language import _, ngettext, pgettext, translated
from speedstats.ui.blocks import Block, more_like_this, telling

_PACKAGE = Path(__file__).parent.parent


def _visible(value: object) -> object:
    """Control characters in a name could turn the text around it, or fail to encode."""
    return (
        printable(translated(value)) if isinstance(value, str) and not hasattr(value, "__html__") else value
    )


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(sorted(_PACKAGE.glob("*/templates"))),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.install_gettext_callables(_, ngettext, newstyle=True, pgettext=pgettext)  # type: ignore[attr-defined]
    environment.policies["ext.i18n.trimmed"] = True
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def drawn(
    blocks: Iterable[Block],
    *,
    level: int = 2,
    address: Callable[[str], str | None] | None = None,
    link_for: Callable[[object], tuple[str, str] | None] | None = None,
) -> Markup:
    """An answer as part of a page, of the report or of a notebook. blocks.html says what the options are."""
    values = {"level": level, "address": address, "link_for": link_for, "more_like_this": more_like_this}
    return Markup(render("blocks.html", blocks=blocks, telling=telling, **values))

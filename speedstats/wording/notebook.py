"""Templates that speak the current language and keep users' text as text."""

import jinja2

from speedstats.errors import printable
from speedstats.language import _, ngettext, pgettext, translated


def _visible(value: object) -> object:
    """Control characters in a name could turn the text around it, or fail to encode."""
    return (
        printable(translated(value)) if isinstance(value, str) and not hasattr(value, "__html__") else value
    )


def environment_of(package: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(package),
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
    """What a notebook shows of a result."""
    return environment_of("speedstats.wording").get_template(template).render(values)

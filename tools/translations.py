"""Bring the translations up to date with the source, and compile them.

python -m tools.translations        every language that there is
python -m tools.translations zh     also start this one
"""

import re
import sys
from pathlib import Path

from babel.messages import Catalog, Message, mofile, pofile
from babel.messages.extract import extract_from_dir

from speedstats.language import DOMAIN, LOCALES

PACKAGE = LOCALES.parent
KEYWORDS = {
    "_": None,
    "N_": None,
    "message": None,
    "gettext": None,  # what jinja makes of {% trans %}
    "ngettext": (1, 2),
    "nmessage": (1, 2),
    "pgettext": ((1, "c"), 2),
}
_READERS = [
    ("**.py", "python"),
    ("**/templates/**.html", "jinja2.ext:babel_extract"),
    ("**.js", "javascript"),
]
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\(\w+\)s")
_OPTIONS = {
    "**/templates/**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"},
    "**.js": {"jsx": False, "parse_template_string": True},
}


def extract(package: Path = PACKAGE) -> Catalog:
    """Every marked text in the Python, the templates and the JavaScript."""
    found = Catalog(project=DOMAIN)
    for file, _, text, comments, context in extract_from_dir(
        package, _READERS, _OPTIONS, KEYWORDS, comment_tags=["Translators:"]
    ):
        entry = found.add(text, locations=[(file, None)], auto_comments=comments, context=context)
        if not file.endswith(".html"):  # Babel takes the "% o" of "5% of" for a placeholder
            entry.flags.discard("python-format")
    return found


def update(language: str, found: Catalog, locales: Path = LOCALES) -> Catalog:
    """Write the language's .po and .mo. Nothing is compiled if a translation's placeholders are wrong."""
    path = locales / language / "LC_MESSAGES" / f"{DOMAIN}.po"
    catalog = Catalog(locale=language, project=DOMAIN, header_comment="", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalog = pofile.read_po(file, locale=language, abort_invalid=True)
    catalog.update(found, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=110, include_lineno=False)
    if wrong := [entry.id for entry in catalog if entry.id and not entry.fuzzy and _misfits(entry)]:
        raise SystemExit(f"{path}: these translations do not keep their placeholders: {wrong}")
    with path.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, catalog)
    return catalog


def _misfits(entry: Message) -> bool:
    """A plural form may leave a placeholder out, as in "one win". None may bring its own."""
    english, made = (entry.id, entry.string) if entry.pluralizable else ([entry.id], [entry.string])
    known = set(_PLACEHOLDER.findall(" ".join(english)))
    used = [set(_PLACEHOLDER.findall(text)) for text in made if text]
    return any(names - known if entry.pluralizable else names != known for names in used)


def main(new_languages: list[str]) -> None:
    found = extract()
    print(f"{len(found)} texts")
    for language in sorted({*new_languages, *(path.name for path in LOCALES.glob("*/"))}):
        entries = [entry for entry in update(language, found) if entry.id]
        left = sum(e.fuzzy or not (all(e.string) if e.pluralizable else e.string) for e in entries)
        print(f"{language}: {left} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])

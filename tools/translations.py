"""Bring the translations up to date with the source, and compile them.

python -m tools.translations        every language that there is
python -m tools.translations zh     also start this one
"""

import io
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
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\(\w+\)[sd]")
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


def languages() -> list[str]:
    return sorted(path.name for path in LOCALES.glob("*/"))


def po_file(language: str, locales: Path = LOCALES) -> Path:
    return locales / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(language: str, locales: Path = LOCALES) -> Catalog:
    """The language's .po as it stands, or an empty one."""
    path = po_file(language, locales)
    if not path.exists():
        return Catalog(locale=language, project=DOMAIN, header_comment="", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file, locale=language, abort_invalid=True)


def untranslated(catalog: Catalog, found: Catalog) -> list[Message]:
    """The texts of the source that a reader of this language would get in English."""

    def is_done(entry: Message | None) -> bool:
        if entry is None or entry.fuzzy:
            return False
        return all(entry.string) if entry.pluralizable else bool(entry.string)

    return [text for text in found if text.id and not is_done(catalog.get(text.id, text.context))]


def compiled(catalog: Catalog) -> bytes:
    mofile.write_mo(made := io.BytesIO(), catalog)
    return made.getvalue()


def update(language: str, found: Catalog, locales: Path = LOCALES) -> Catalog:
    """Write the language's .po and .mo. Nothing is compiled if a translation's placeholders are wrong."""
    path = po_file(language, locales)
    catalog = read(language, locales)
    catalog.update(found, no_fuzzy_matching=True, update_creation_date=False)
    # Babel's own header names a made-up person and address.
    catalog.last_translator = catalog.language_team = catalog.msgid_bugs_address = catalog.version = ""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=110, include_lineno=False, ignore_obsolete=True)
    if wrong := [entry.id for entry in catalog if entry.id and not entry.fuzzy and _misfits(entry)]:
        raise SystemExit(f"{path}: these translations do not keep their placeholders: {wrong}")
    path.with_suffix(".mo").write_bytes(compiled(read(language, locales)))
    return catalog


def _misfits(entry: Message) -> bool:
    """One of several plural forms may leave a placeholder out, as in "one win". None may bring its own."""
    english, made = (entry.id, entry.string) if entry.pluralizable else ([entry.id], [entry.string])
    known = set(_PLACEHOLDER.findall(" ".join(english)))
    used = [set(_PLACEHOLDER.findall(text)) for text in made if text]
    needed = set(_PLACEHOLDER.findall(english[-1])) if len(made) == 1 else set()
    return any(not needed <= names <= known for names in used)


def main(new_languages: list[str]) -> None:
    found = extract()
    print(f"{len(found)} texts")
    for language in sorted({*new_languages, *languages()}):
        print(f"{language}: {len(untranslated(update(language, found), found))} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])

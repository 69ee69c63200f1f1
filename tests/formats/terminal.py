"""A message as the terminal shows it, with the option that settles it."""

import re
from contextlib import contextmanager

import pytest

from speedstats.ui import terminal


def shown(text):
    assert "--" not in text, "only the terminal names an option"
    return f"{text} ({terminal.typed(text.hint)})" if text.hint else text


@contextmanager
def refused(kind, match):
    with pytest.raises(kind) as refusal:
        yield refusal
    assert re.search(match, shown(refusal.value.line))

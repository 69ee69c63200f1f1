import pytest

from speedstats.language import message, speaking
from speedstats.ui.blocks import Note, Text, Topics
from speedstats.ui.terminal import show


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_command_stays_whole_in_a_window_of_any_width(lang, monkeypatch, capsys):
    told = message("You can take this import back.").settled_by("undo_import", id=12)
    for width in range(15, 75):
        monkeypatch.setenv("COLUMNS", str(width))
        with speaking(lang):
            show([Text([told]), Note(told), Topics({"Undo": told})])
        assert capsys.readouterr().out.count("(speedstats imports --undo 12)\n") == 3

import sys

import pytest

from speedstats import SpeedstatsError
from tests.library.games import BOARD, history, row, win
from tests.support import at, left, right, run_of

ADA = ["Simulated Ada", "simulated ada G52667", "Ada Simulated(Fujian)G34125", "SimulatedAda", "Ada"]


@pytest.fixture
def named(library):
    library.add(win(n + 1, player=name) for n, name in enumerate([*ADA, "Made-up Bo"]))
    return library


def names(library):
    return [row["player"] for row in library.players()]


@pytest.mark.parametrize(
    ("given", "groups"),
    [
        (
            ["Zhāng Wěi 2019", "ZHANG WEI", "zhangwei（北京）"],
            [["ZHANG WEI", "Zhāng Wěi 2019", "zhangwei（北京）"]],
        ),
        (["张伟 G123", "张伟", "张伟杰"], [["张伟", "张伟 G123"]]),
        (["Wang", "Wang Li", "Wang Bo"], []),
        (["Li Yang", "Li Yan", "Liu Yang"], []),
        (["12345", "67890"], []),
    ],
)
def test_names_that_are_spelled_alike(library, given, groups):
    library.add(win(n + 1, player=name) for n, name in enumerate(given))
    assert [list(group.names) for group in library.name_questions() if group.spelled_alike] == groups


def test_a_group_is_asked_about_once_and_shown_as_one_name(named):
    (group,) = named.name_questions()
    assert (set(group.names), group.spelled_alike) == (set(ADA), True)
    named.join_names(*ADA)
    named.disk.table.unlink()
    assert names(named) == ["Simulated Ada", "Made-up Bo"]
    assert [len(named.runs(player=text)) for text in ("simulated ada", "G52667")] == [5, 1]
    assert set(named.runs(player="Simulated Ada")["spelling"]) == set(ADA)
    (group,) = named.name_questions()
    assert (len(group.names), group.spelled_alike) == (2, False)
    named.part_names(*group.names)
    (group,) = named.name_questions()
    assert (group.owner, len(named.runs(mine=True))) == ("unknown", 0)
    named.choose_mine("Simulated Ada")
    assert (named.name_questions(), len(named.runs(mine=True)), named.rivals) == ([], 5, ("Made-up Bo",))


def test_joined_names_are_one_rival_and_can_be_parted(named):
    named.join_names(*ADA)
    named.mark_rivals("G34125")
    assert named.find("pb:beginner")["player"] == "Made-up Bo"
    named.part_names("Simulated Ada")
    assert (sorted(names(named)), named.rivals) == (sorted([*ADA, "Made-up Bo"]), tuple(sorted(ADA)))


def test_the_command_asks_a_person_and_only_hints_to_a_script(cli, named, monkeypatch):
    assert "players --join" in cli("players").err
    answers = iter(["y\n", "n\n", "1\n"])
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    monkeypatch.setattr(sys.stdin, "readline", lambda: next(answers))
    assert cli("players").out.count("?") == 3
    assert ("?" in cli("players").out, len(names(named)), named.rivals) == (False, 2, ("Made-up Bo",))


def test_the_command_joins_names(cli, named):
    assert [len(record["spellings"]) for record in cli("players", "--join", "--json").records] == [5, 1]
    assert len(cli("players", "--same", "Bo", "--same", "Ada", "--json").records) == 1


@pytest.mark.parametrize(
    ("args", "expected"),
    [(("--time", 2, 3.5), [2, 3.5]), (("--bbbv", 3, 9), [4]), (("--bbbv", 2, 2), [1, 2, 3.5])],
)
def test_both_ends_of_a_range_count(cli, library, args, expected):
    library.add(win(1), win(2), win(3.5), history(row(4, bbbv=9)))
    assert sorted(record["time_s"] for record in cli("runs", "--json", *args).records) == expected


@pytest.mark.parametrize("ends", [(3, 2), (1,), "12", 5, ("a", "b"), (float("nan"), 1)])
def test_a_wrong_range_is_refused(library, ends):
    with pytest.raises(SpeedstatsError, match=r"is not a range|the least time is above the most"):
        library.runs(time=ends)


def test_a_style_has_a_best_of_its_own(cli, library):
    library.add(run_of(BOARD, at(0, left(0, 0)), at(500, right(0, 6)), at(1000, left(1, 6))), win(2))
    bests = [
        cli("analyze", f"pb:beginner{style}", "--json").records[0]["time_s"] for style in ("", ":NF", ":fl")
    ]
    assert bests == [1, 2, 1]

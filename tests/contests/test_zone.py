from datetime import datetime

import pytest

import speedstats as ss
from tests.contests.entries import game

DAY = {"since": "2025-03-01", "until": "2025-03-01"}


def sent(folder, *starts):
    folder.mkdir()
    for n, start in enumerate(starts, 1):
        ss.write(
            game(n, "Ada").replace(started_at=start, utc_only=True, utc_offset_min=0), folder / f"{n}.evf"
        )
    return folder


@pytest.fixture
def early(tmp_path):
    """07:30 on the first day in China."""
    return sent(tmp_path / "ada", datetime(2025, 2, 28, 23, 30))


def starts(contest):
    return [game.started_at for game in contest.entrants[0].counted]


def test_a_utc_game_is_judged_and_shown_in_the_contests_zone(early, cli):
    assert starts(ss.contest(early, zone="Asia/Shanghai", **DAY)) == [datetime(2025, 3, 1, 7, 30)]
    assert starts(ss.contest(early, zone="UTC", **DAY)) == []
    done = cli("contest", early, "--since", "2025-03-01", "--zone", "Asia/Shanghai", "--details")
    assert "2025-03-01 07:30" in done.out and "The time zone is Asia/Shanghai" in done.out


def test_the_zone_is_the_librarys_or_else_the_machines(early, library, tmp_path, monkeypatch):
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: "Asia/Tokyo")
    assert starts(ss.contest(early, library=ss.Library(tmp_path / "new"))) == [datetime(2025, 3, 1, 8, 30)]
    library.add(early)
    library.rebuild(zone="Asia/Shanghai")
    assert starts(ss.contest(early, library=library, **DAY)) == [datetime(2025, 3, 1, 7, 30)]
    assert starts(ss.contest(library=library, **DAY)) == [datetime(2025, 3, 1, 7, 30)]
    assert starts(ss.contest(library=library, zone="Europe/Warsaw")) == [datetime(2025, 3, 1, 0, 30)]


def test_a_named_contest_keeps_its_zone(early, library):
    ss.contest(early, library=library, name="Cup", zone="Asia/Shanghai", **DAY)
    assert starts(ss.contest(early, library=library, name="Cup")) == [datetime(2025, 3, 1, 7, 30)]


def test_the_hour_that_summer_time_repeats_is_no_overlap(tmp_path):
    twice = sent(tmp_path / "ada", datetime(2025, 10, 26, 0, 30), datetime(2025, 10, 26, 1, 30))
    (ada,) = ss.contest(twice, zone="Europe/Warsaw").entrants
    assert len(ada.counted) == 2 and "overlap" not in [finding.check for finding in ada.findings]


def test_the_rules_file_has_the_zone_and_a_wrong_one_is_named(early, tmp_path):
    text, rules = 'zone = "Asia/Shanghai"\n[expert]\nbest = 1\nmost_s = 99', tmp_path / "cup.toml"
    rules.write_text(text, encoding="utf-8")
    ss.contest(early, rules=rules, name="Cup")
    assert ss.contest(early, name="Cup").rules.zone == "Asia/Shanghai"
    rules.write_text(text.replace("Asia/Shanghai", "China"), encoding="utf-8")
    with pytest.raises(ss.SpeedstatsError, match=r"zone.*Asia/Shanghai"):
        ss.contest(early, rules=rules)
    with pytest.raises(ss.SpeedstatsError, match="not a time zone"):
        ss.contest(early, zone="China")

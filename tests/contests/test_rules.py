import re
from pathlib import Path

import pytest

from speedstats import SpeedstatsError, contest

EXPERT = "[expert]\nbest = 2\nmost_s = 240\n"
MISTAKES = {
    'tokn = "G1"\n' + EXPERT: "tokn: the rules have no such key here; use one of these: name, token",
    EXPERT + 'token = "G1"': "expert.token: the rules have no such key here; move it above the first level",
    "token = G1\n" + EXPERT: 'line 1: "token = G1" cannot be read as a rule',
    'since = "spring"\n' + EXPERT: 'since: "spring" is not possible here',
    "within_hours = nan\n" + EXPERT: "within_hours: ",
    'modes = ["easy"]\n' + EXPERT: "modes: ",
    'programs = "Arbiter"\n' + EXPERT: "programs: ",
    "expert = 5": "expert: ",
    EXPERT.replace("2\n", "0\n"): 'expert.best: "0" is not possible here',
    EXPERT.replace("2\n", "true\n"): "expert.best: ",
    "[expert]\nbest = 2": "expert.most_s: this key is missing",
    "since = 2025-03-02\nuntil = 2025-03-01\n" + EXPERT: "the contest ends before it starts",
    "": "these rules count no level",
}


def rules_in(path):
    return contest(rules=path).rules


def saved(tmp_path, text):
    (tmp_path / "club.toml").write_text(text, encoding="utf-8")
    return tmp_path / "club.toml"


@pytest.mark.parametrize("text", MISTAKES)
def test_a_mistake_is_named_by_its_key(tmp_path, text):
    with pytest.raises(SpeedstatsError) as caught:
        rules_in(saved(tmp_path, text))
    assert str(caught.value).startswith(f"{tmp_path / 'club.toml'}: {MISTAKES[text]}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_file_is_read_however_notepad_saved_it(tmp_path, encoding):
    text = f'name = "第九届金羊杯扫雷比赛"\nsince = 2025-03-01\nuntil = 2026\n{EXPERT}'
    (tmp_path / "club.toml").write_text(text, encoding=encoding, newline="\r\n")
    rules = rules_in(tmp_path / "club.toml")
    assert (rules.name, rules.since, rules.until) == ("第九届金羊杯扫雷比赛", "2025-03-01", "2026")
    assert {level: (rule.best, rule.most_s) for level, rule in rules.levels.items()} == {"expert": (2, 240)}


def test_an_unknown_name_lists_the_built_in_rules():
    with pytest.raises(SpeedstatsError, match="golden-sheep, weekly"):
        rules_in("golden")


def test_the_manuals_example_is_read(tmp_path):
    page = (Path(__file__).parents[2] / "docs/reference/contest.md").read_text(encoding="utf-8")
    assert rules_in(saved(tmp_path, re.search("```toml\n(.*?)```", page, re.DOTALL)[1])).token == "G34125"

from datetime import timedelta

import pytest

import speedstats as ss
from tests.library.games import NOON, as_bytes, counts, dropped, folder_of, history, row, stored, win

ADA, BO = "Simulated Ada", "Made-up Bo"


def whose(library):
    """Each time's owner and name. A rebuild from the journal alone must say the same."""
    found = {run["time_s"]: (run["owner"], run["player"]) for run in stored(library).values()}
    library.disk.table.unlink()
    assert {run["time_s"]: (run["owner"], run["player"]) for run in stored(library).values()} == found
    return found


def mine(library):
    return sorted(time for time, (owner, _) in whose(library).items() if owner == "me")


def arbiter_folder(folder, player, replayed, listed):
    replays = {f"replays/{time}.json": as_bytes(win(time, player=player)) for time in replayed}
    return folder_of(folder, replays | {"stats_csv.csv": history(*map(row, (*replayed, *listed)))})


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("name", ["Anonymous", "Sam", None])
def test_two_people_with_one_name_keep_their_own_games(library, name, order):
    for time, rival in [(2, False), (3, True)][::order]:
        library.add(win(time, player=name), rival=rival)
    library.add(win(4, player=name))
    assert mine(library) == [2, 4]


def test_my_replay_in_a_rivals_archive_stays_mine(cli, library, tmp_path):
    library.add(win(2), win(3))
    folder = folder_of(tmp_path, {"a.json": as_bytes(win(2)), "b.json": as_bytes(win(4, player=BO))})
    assert "1 game was yours already" in cli("import", "--rival", folder).out
    assert whose(library) == {2: ("me", ADA), 3: ("me", ADA), 4: ("rival", BO)}


def test_without_the_mistaken_import_a_game_is_whose_the_other_says(library, tmp_path):
    folder = arbiter_folder(tmp_path, BO, [2], [3])
    mistake = library.add(folder).import_id
    library.add(folder, rival=True)
    assert mine(library) == [2, 3]
    library.undo_import(mistake)
    assert whose(library) == {2: ("rival", BO), 3: ("rival", BO)}


def test_one_step_gives_an_import_away_or_takes_it_back(cli, library, tmp_path):
    library.add(win(9))
    id = library.add(arbiter_folder(tmp_path, None, [2], [3]), win(9)).import_id
    assert cli("imports", "--rival", id, "--name", BO).out == "2 games are now a rival's.\n"
    assert whose(library) == {9: ("me", ADA), 2: ("rival", BO), 3: ("rival", BO)}
    assert [past.mine for past in library.imports()] == [0, 1]
    assert (cli("imports", "--mine", id, "--json").records, mine(library)) == ([{"changed": 2}], [2, 3, 9])


def test_a_history_with_no_names_goes_with_its_replays(library, tmp_path):
    library.add(
        arbiter_folder(tmp_path / "mine", ADA, [8], [9]), arbiter_folder(tmp_path / "bo", BO, [2], [3])
    )
    change = library.mark_rivals(BO)
    assert whose(library) == {8: ("me", ADA), 9: ("me", None), 2: ("rival", BO), 3: ("rival", BO)}
    library.take_back(change)
    assert mine(library) == [2, 3, 8, 9]


def test_a_known_rivals_folder_is_theirs_with_its_history(library, tmp_path):
    library.add(win(9))
    library.add(win(1, player=BO), rival=True)
    summary = library.add(arbiter_folder(tmp_path, BO, [2], [3]))
    assert (summary.owners, summary.new_bests, mine(library)) == ({"rival": 2}, [], [9])


def test_a_rivals_table_that_grows_stays_theirs(library, tmp_path):
    file = tmp_path / "stats_csv.csv"
    file.write_bytes(history(row(2)))
    library.give_import(library.add(file).import_id, rival=BO)
    file.write_bytes(history(row(2), row(3)))
    library.add(file)
    assert whose(library) == {2: ("rival", BO), 3: ("rival", BO)}


def test_a_table_that_is_named_again_as_a_rivals_becomes_theirs(library):
    library.add(history(row(2)))
    library.add(history(row(2)), rival=True)
    assert whose(library) == {2: ("rival", "Unnamed rival")}


def test_a_history_that_was_wrongly_a_rivals_meets_its_replays_once_it_is_mine(library):
    library.add(win(2))
    id = library.add(history(row(2), row(3)), rival=True).import_id
    assert len(library) == 3
    library.give_import(id, rival=False)
    assert (len(library), mine(library)) == (2, [2, 3])


def test_chosen_games_can_be_given_away(cli, library):
    first, _ = library.add(win(2), win(3)).ids
    assert cli("give", first, "--rival", "--name", BO).status == 0
    library.add(win(4))
    assert whose(library) == {2: ("rival", BO), 3: ("me", ADA), 4: ("me", ADA)}
    assert (cli("give", first, "--mine").status, mine(library)) == (0, [2, 3, 4])


@pytest.mark.parametrize("order", [1, -1])
def test_undoing_an_import_undoes_the_joining_of_its_name(library, order):
    library.add(win(2))
    before = stored(library)
    id = library.add(win(3, player=BO)).import_id
    library.join_names(*[BO, ADA][::order])
    library.undo_import(id)
    assert stored(library) == before
    library.add(win(3, player=BO))
    assert whose(library) == {2: ("me", ADA), 3: ("me", BO)}


def test_giving_an_import_away_undoes_the_joining_of_its_name(library):
    library.add(win(2))
    id = library.add(win(3, player=BO)).import_id
    library.join_names(BO, ADA)
    library.give_import(id, rival=True)
    assert whose(library) == {2: ("me", ADA), 3: ("rival", BO)}


def test_a_corrected_name_holds_for_later_games_and_keeps_the_spelling(cli, library):
    library.add(win(2, player="Ad?"))
    assert cli("players", "--rename", "Ad?", ADA).status == 0
    library.add(win(3, player="Ad?"))
    assert whose(library) == {2: ("me", ADA), 3: ("me", ADA)}
    assert list(library.runs()["spelling"]) == ["Ad?", "Ad?"]


def test_a_token_is_looked_for_in_each_games_own_name(cli, library):
    library.add(win(2, player=ADA), win(3, player=f"{ADA} G34125"))
    for names in ([ADA, f"{ADA} G34125"], [f"{ADA} G34125", ADA]):
        change = library.join_names(*names)
        assert list(library.runs(player="G34125")["time_s"]) == [3]
        (entrant,) = ss.contest(token="G34125", library=library).entrants
        assert [game.time_s for game in entrant.games if not entrant.findings_of[game.id]] == [3]
        library.take_back(change)


def test_in_the_app_a_strange_name_counts_for_no_best_until_i_say(library, tmp_path):
    dropped(library, arbiter_folder(tmp_path / "mine", ADA, [8], [9]))
    dropped(library, arbiter_folder(tmp_path / "cup", "simulated ada G34125", [7], []))
    summary = dropped(library, arbiter_folder(tmp_path / "bo", BO, [2], [3])).summary
    assert (summary.owners, summary.new_bests, mine(library)) == ({"unknown": 2}, [], [7, 8, 9])
    assert (library.name_questions()[0].names, library.name_questions()[0].owner) == ((BO,), "unknown")
    change = library.choose_mine()
    assert (library.rivals, mine(library)) == ((BO,), [7, 8, 9])
    library.take_back(change)
    library.choose_mine(BO)
    assert all(group.spelled_alike for group in library.name_questions())
    assert mine(library) == [2, 3, 7, 8, 9]


@pytest.mark.parametrize(("players", "expected"), [([ADA, ADA, ADA, BO], [1, 2, 3]), ([ADA, BO], [])])
def test_a_first_drop_is_mine_only_if_one_player_has_most_of_it(library, tmp_path, players, expected):
    dropped(
        library,
        folder_of(tmp_path, {f"{n}.json": as_bytes(win(n, player=p)) for n, p in enumerate(players, 1)}),
    )
    assert mine(library) == expected


def test_an_exported_table_keeps_its_owners(library, tmp_path):
    library.add(win(2), win(3, player="ada G1"), b"Level,Time\nExpert,80\n")
    library.add(win(4, NOON + timedelta(days=1)), history(row(5)), rival=True)
    library.join_names(ADA, "ada G1")
    library.export(tmp_path / "all.csv")
    other = ss.Library(tmp_path / "other")
    other.add(tmp_path / "all.csv")
    assert whose(other) == whose(library)
    assert sorted(other.runs()["spelling"].dropna()) == sorted(library.runs()["spelling"].dropna())
    assert counts(library.add(tmp_path / "all.csv")) == (0, 3, 2, 0)

import speedstats as ss
from tests.library.games import folder_of

NOTHING_OPENED = b'{"board": ["*.."], "events": [{"t_ms": 0, "type": "right", "x": 0, "y": 0}]}'


def test_files_that_are_imported_together_each_give_what_they_give_alone(library, samples, tmp_path):
    sound = [file.read_bytes() for file in sorted(samples.glob("*.avf"))]
    group = [sound[0][:200], NOTHING_OPENED, b"level,time\nexpert,61.5\n", *sound]
    files = {
        f"{n:02}{'.csv' if data.startswith(b'level') else '.avf'}": data for n, data in enumerate(group * 6)
    }
    paths = sorted(folder_of(tmp_path / "games", files).iterdir())
    together, apart = library.add(paths), ss.Library(tmp_path / "apart")
    alone = [apart.add(path) for path in paths[: len(group)]]
    assert together.ids == [id for summary in alone for id in summary.ids] * 6
    assert library.runs().drop(columns="replay").equals(apart.runs().drop(columns="replay"))
    assert [error.cause for error in together.errors] == [e.cause for one in alone for e in one.errors] * 6
    assert [error.file for error in together.errors[:2]] == [str(path) for path in paths[:2]]
    assert "no cell is opened" in together.errors[1].cause

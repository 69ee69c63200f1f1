from speedstats.analysis.intake import Original, examine, examine_all
from speedstats.workers import Workers

NOTHING_OPENED = b'{"board": ["*.."], "events": [{"t_ms": 0, "type": "right", "x": 0, "y": 0}]}'


def test_files_that_are_examined_together_each_give_what_they_give_alone(samples):
    sound = [Original(file.name, file.read_bytes()) for file in sorted(samples.glob("*.avf"))]
    others = [
        Original("cut off.avf", sound[0].data[:200]),
        Original("flag.json", NOTHING_OPENED),
        Original("times.csv", b"level,time\nexpert,61.5\n"),
    ]
    files = [*others, *sound] * 6
    together = [contents for _, contents in examine_all(files, Workers(0))]
    assert list(map(repr, together)) == [repr(examine(file)) for file in files]
    assert [problem.file for contents in together[:3] for problem in contents.problems] == [
        "cut off.avf",
        "flag.json",
    ]
    assert "no cell is opened" in together[1].problems[0].cause

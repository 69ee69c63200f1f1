import sys

from speedstats.library import schema


def test_the_ids_of_a_large_career_make_an_array():
    ids = [f"id{number:010}" for number in range(200_000)]
    assert schema.id_array(ids).to_pylist() == ids


def test_arrow_holds_none_of_pythons_bytes():
    data = bytes(100)
    before = sys.getrefcount(data)
    file = schema.reader(data)
    assert (sys.getrefcount(data), file.read()) == (before, bytes(100))

import speedstats as ss

TABLE = "Name,Beginner,Intermediate,Expert\nAl,2.1,14.2,48.3\nBo,3.1,15.2,55.3\n"


def test_a_damaged_file_that_is_saved_over_is_kept_in_the_backup(tmp_path):
    library, table = ss.Library(tmp_path / "library"), tmp_path / "club.csv"
    table.write_text(TABLE)
    for _ in range(2):
        ss.save_ranking(table, "club", library, names=["Al"])
    assert not (library.folder / "backup").exists()

    file = library.folder / "rankings" / "club.json"
    file.write_bytes(damaged := file.read_bytes()[:-5])
    ss.save_ranking(table, "club", library)
    assert ss.saved_ranking("club", library).names == ["Al", "Bo"]
    assert [copy.read_bytes() for copy in (library.folder / "backup" / "damaged").iterdir()] == [damaged]

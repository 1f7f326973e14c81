import pytest

from ontomill.formats.atomic import replacing, write_whole


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    write_whole(path := tmp_path / "wrapper.json", "old")
    with pytest.raises(OSError, match=r"wrapper\.json"), replacing(path) as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("wrapper.json", "old")]


def test_a_link_and_the_permissions_stay(tmp_path):
    (target := tmp_path / "target").write_text("old")
    target.chmod(0o600)
    (link := tmp_path / "link").symlink_to(target)
    write_whole(link, "new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o600)

import errno
import os
import shutil
from types import SimpleNamespace

import pytest

from xlsim_st.atomic import staged
from xlsim_st.errors import InputError

FULL = os.strerror(errno.ENOSPC)
posix = pytest.mark.skipif(os.name == "nt", reason="Windows has neither modes nor named pipes of this kind")


@pytest.mark.parametrize(
    ("error", "free"),
    [
        (OSError(errno.ENOSPC, FULL), 10**9),
        (Exception(f"Error while serializing: I/O error: {FULL} (os error 28)"), 10**9),
        (OSError("4096 requested and 1008 written"), 0),
    ],
)
def test_a_full_disk_names_the_output_and_keeps_the_old_one(tmp_path, monkeypatch, error, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    (target := tmp_path / "out.csv").write_text("old")
    with pytest.raises(InputError) as caught, staged(target) as draft:
        draft.write_text("half")
        raise error
    assert str(caught.value) == f"could not write {target}: the disk is full"
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "old")


@pytest.mark.parametrize(("inside", "named"), [(True, "model"), (False, "other")])
def test_a_full_disk_names_no_draft(tmp_path, inside, named):
    with (
        pytest.raises(InputError) as caught,
        staged(tmp_path / "model") as folder,
        staged((folder if inside else tmp_path) / "other"),
    ):
        raise OSError(errno.ENOSPC, FULL)
    assert str(caught.value) == f"could not write {tmp_path / named}: the disk is full"


def test_other_errors_pass(tmp_path):
    with pytest.raises(KeyError), staged(tmp_path / "out"):
        raise KeyError


def test_a_folder_in_the_way_is_named_and_kept(tmp_path):
    (tmp_path / "out" / "mine").mkdir(parents=True)
    with pytest.raises(InputError, match=r"could not write \S+out: "), staged(tmp_path / "out") as draft:
        draft.touch()
    assert (tmp_path / "out" / "mine").is_dir()


@posix
def test_a_private_file_stays_private(tmp_path):
    (target := tmp_path / "out").touch(0o600)
    with staged(target) as draft:
        draft.write_text("new")
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o600)


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(target := tmp_path / "out")
    with os.fdopen(os.open(target, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        with staged(target) as draft:
            draft.write_text("new")
        assert reader.read() == "new" and target.is_fifo()

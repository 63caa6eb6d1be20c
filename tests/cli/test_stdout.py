import errno
import io
import os
from contextlib import redirect_stdout

import pytest

from xlsim_st.cli import check, main, stdout


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    monkeypatch.setattr(stdout, "_CLOSED", errno.EINVAL)


def invalid(*_):
    raise OSError(errno.EINVAL, "Invalid argument")


class ClosedPipe(io.FileIO):
    """Fails as on Windows, until its descriptor is pointed at the null device."""

    def write(self, data):
        return super().write(data) if os.path.sameopenfile(self.fileno(), self.null.fileno()) else invalid()


@pytest.mark.parametrize(("options", "status"), [([], 0), (["--strict"], 1)])
def test_a_pipe_closed_on_windows_is_no_fault(xlsim, tmp_path, options, status):
    (tmp_path / "pairs.csv").write_text("茶不好,چاي ياخشى\n", encoding="utf-8")
    raw = ClosedPipe(tmp_path / "pipe", "w")
    with (
        open(os.devnull, "w") as raw.null,
        io.TextIOWrapper(io.BufferedWriter(raw)) as pipe,
        redirect_stdout(pipe),
    ):
        assert main(["check", str(tmp_path / "pairs.csv"), "--json", *options]) == status


def test_the_same_error_from_a_file_is_reported(xlsim, monkeypatch):
    monkeypatch.setattr(check, "run", invalid)
    status, _, errors = xlsim("check", "pairs.csv")
    assert status == 2 and "Invalid argument" in errors

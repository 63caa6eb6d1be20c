import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from xlsim_st import Index

WITH_WORDS = """
import runpy, sys
from xlsim_st.cli import main, serve
words = runpy.run_path(sys.argv[1])["WordEncoder"]
serve.encoder_from = lambda *_: words()
sys.exit(main(sys.argv[2:]))
"""


@pytest.fixture
def unbound(monkeypatch):
    monkeypatch.delenv("XLSIM_TOKEN", raising=False)
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it tried to listen"))


@pytest.mark.parametrize(
    "options",
    [
        ["--host", "0.0.0.0"],
        ["--host", "::"],
        ["--host", ""],
        ["--host", "review.example"],
        ["--host", "0.0.0.0", "--token", "short"],
        ["--allow-host", "review.example"],
    ],
)
def test_other_machines_need_a_token(xlsim, unbound, options):
    status, _, error = xlsim("serve", *options)
    assert status == 2 and "needs a token of 16 characters" in error


def test_indexes_are_checked_first(xlsim, unbound, tmp_path):
    assert xlsim("serve", "--index", tmp_path / "none")[0] == 2
    for model in "base", "small":
        Index(tmp_path / model, model).add(["水"])
    status, _, error = xlsim("serve", "--index", tmp_path / "base", "--index", tmp_path / "small")
    assert status == 2 and "different models (base, small)" in error


def test_a_taken_port_is_named(xlsim):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, error = xlsim("serve", "--port", port := taken.getsockname()[1])
    assert status == 2 and f"cannot listen on 127.0.0.1, port {port}" in error


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_it_serves_without_logging_text_and_stops_cleanly(tmp_path, encoder):
    Index(tmp_path / "faq", encoder).add(["水"])
    tests = Path(__file__).parents[1]
    options = ["serve", "--port", "0", "--model", "words", "--index", tmp_path / "faq", "--data", tmp_path]
    command = [sys.executable, "-c", WITH_WORDS, tests / "conftest.py", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", cwd=tests.parent) as server:
        try:
            url = next(found[0] for line in server.stderr if (found := re.search(r"http://\S+", line)))
            long = httpx.post(f"{url}/search", json={"query": "猫" * 99}, timeout=60, trust_env=False)
        finally:
            server.send_signal(signal.SIGTERM)
        logged = server.stderr.read()
    assert url.startswith("http://127.0.0.1:")
    assert (long.status_code, server.returncode) == (200, 0)
    assert re.fullmatch(r"[\d :-]+POST /search 200 \d+ ms\n", logged)

"""Two processes on loopback against one."""

import itertools
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from xlsim_st.runtime import shards

# The command with the word encoder and small shards. Each rank logs what it encodes, and can be made to die.
PROGRAM = """
import os, sys
from tests.conftest import WordEncoder as Words
from xlsim_st.cli import main
from xlsim_st.runtime import encoders
from xlsim_st.runtime import shards
from xlsim_st.tasks.mine import verdicts

class WordEncoder(Words):
    def embed_batch(self, texts):
        if os.environ["DIE_AT"] in texts:
            os._exit(9)
        with open(f"rank{os.environ['RANK']}.log", "a", encoding="utf-8") as log:
            print(*texts, sep="\\n", file=log)
        return super().embed_batch(texts)

shards.SHARD = verdicts.PAIRS = 4
encoders.open_encoder = lambda model, **_: WordEncoder(model)
sys.exit(main())
"""


@pytest.fixture
def pairs(tmp_path, word_encoder, monkeypatch):
    monkeypatch.setattr(shards, "SHARD", 4)
    monkeypatch.chdir(tmp_path)
    words = list(itertools.combinations(list(word_encoder.chinese.items())[:7], 2))
    found = [(a[1] + b[1], f"{a[0]} {b[0]}") for a, b in words]
    Path("zh.txt").write_text("\n".join(zh for zh, _ in found), encoding="utf-8")
    Path("ug.txt").write_text("\n".join(ug for _, ug in found[::-1]), encoding="utf-8")
    return found


def torchrun(*arguments, die_at=""):
    """The exit status, and what each rank encoded."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    Path("program.py").write_text(PROGRAM, encoding="utf-8")
    logs = [Path(f"rank{rank}.log") for rank in range(2)]
    for log in logs:
        log.write_text("")
    launcher = ["--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}", "program.py"]
    loopback = {"GLOO_SOCKET_IFNAME": "lo"} if sys.platform == "linux" else {}
    env = os.environ | loopback | {"PYTHONPATH": str(Path(__file__).parents[2]), "DIE_AT": die_at}
    done = subprocess.run(
        [sys.executable, "-m", "torch.distributed.run", *launcher, *arguments], env=env, timeout=300
    )
    return done.returncode, [log.read_text(encoding="utf-8").splitlines() for log in logs]


def test_index(pairs, xlsim):
    status, encoded = torchrun("index", "zh.txt", "--out", "two")
    assert status == 0 and all(encoded)
    assert sorted(encoded[0] + encoded[1]) == sorted(zh for zh, _ in pairs)
    xlsim("index", "zh.txt", "--out", "one")
    queries = [ug for _, ug in pairs]
    assert xlsim("search", "two", *queries, "--json") == xlsim("search", "one", *queries, "--json")


def test_mine_resumes_after_a_kill(pairs, xlsim):
    command = ["mine", "zh.txt", "ug.txt", "--out"]
    assert torchrun(*command, "two.tsv", die_at=pairs[0][1])[0] != 0
    assert not Path("two.tsv").exists()
    status, encoded = torchrun(*command, "two.tsv")
    assert status == 0 and pairs[0][1] in encoded[1]
    checked = [text for text in encoded[0] + encoded[1] if text in dict(pairs)]
    assert all(set(each) & set(checked) for each in encoded)
    assert sorted(checked) == sorted(dict(pairs))  # once, for the checks: the vectors were kept
    assert "21 pair(s)" in xlsim(*command, "one.tsv")[2]
    assert Path("two.tsv").read_bytes() == Path("one.tsv").read_bytes()
    assert not list(Path().glob("*shards"))


def test_mine_needs_a_shared_output(pairs, xlsim, monkeypatch):
    monkeypatch.setenv("LOCAL_RANK", "0")
    monkeypatch.setenv("WORLD_SIZE", "2")
    assert "needs --out" in xlsim("mine", "zh.txt", "ug.txt")[2]

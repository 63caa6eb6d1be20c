import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from xlsim_st.server.access import Access
from xlsim_st.server.app import create_app
from xlsim_st.server.review.shelf import Shelf
from xlsim_st.server.running import Server, address, listen
from xlsim_st.server.service import Service
from xlsim_st.tasks.search import Index

MEMORY = [
    {"id": "1", "zh": "他来家", "ug": "ئۇ ئۆي كەلدى"},
    {"id": "2", "zh": "我 3 书", "ug": "مەن 3 كىتاب"},
    {"id": "3", "zh": "大/小\n猫?", "ug": "چوڭ/كىچىك\nمۈشۈك؟"},
]
FAQ = [
    {"id": "a", "question": "茶好", "answer": "是", "shop": "north"},
    {"id": "b", "question": "马大", "answer": "否", "shop": "south"},
]


@contextmanager
def _running(encoder, indexes, access, data, port):
    with listen("127.0.0.1", port) as listener:
        url = address(listener)
        server = Server(create_app(Service(encoder, indexes), access, Shelf(data)))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                client.get("/health")
                client.url = url
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def serve(encoder, monkeypatch, tmp_path):
    """Starts a real server on loopback and returns its client, whose `stop()` ends it early."""
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ExitStack() as servers:

        def start(*indexes, port=0, **access):
            own = servers.enter_context(ExitStack())
            client = own.enter_context(_running(encoder, indexes, Access(**access), tmp_path / "data", port))
            client.stop = own.close
            return client

        yield start


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def memory(tmp_path, encoder):
    (tmp_path / "memory.csv").touch()
    Index(tmp_path / "memory", encoder).add(MEMORY, source=tmp_path / "memory.csv")
    return tmp_path / "memory"


@pytest.fixture
def faq(tmp_path, encoder):
    Index(tmp_path / "faq", encoder).add(FAQ)
    return tmp_path / "faq"


class Gate:
    """Holds the model inside a batch, from `close()` to `open()`."""

    def __init__(self, encoder):
        self.entered, self._opened = threading.Event(), threading.Event()
        self.open, self.close = self._opened.set, self._opened.clear
        self.batches = []
        embed = encoder.embed_batch

        def held(texts):
            self.batches.append(list(texts))
            if not self._opened.is_set():
                self.entered.set()
            assert self._opened.wait(60)
            return embed(texts)

        encoder.embed_batch = held


@pytest.fixture
def gate(encoder, serve):
    gate = Gate(encoder)
    yield gate
    gate.open()

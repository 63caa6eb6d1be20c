import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from xlsim_st.server.worker import SharedEncoder, Stopped, Worker


@pytest.fixture
def worker(encoder, gate):
    worker = Worker(encoder)
    worker.arrived = threading.Semaphore(0)
    notify = worker._changed.notify
    worker._changed.notify = lambda: (notify(), worker.arrived.release())
    yield worker
    gate.open()
    worker.stop()


def wait_for(worker, calls):
    assert all(worker.arrived.acquire(timeout=60) for _ in range(calls))


def test_waiting_requests_share_a_batch_and_get_their_own_vectors(worker, gate, word_encoder):
    shared, texts = SharedEncoder(worker), list("我你他书水茶")
    with ThreadPoolExecutor(len(texts)) as pool:
        calls = [pool.submit(shared, texts[:1])]
        assert gate.entered.wait(60)
        calls += [pool.submit(shared, [text]) for text in texts[1:]]
        wait_for(worker, len(texts))
        gate.open()
    assert list(map(len, gate.batches)) == [1, 5]
    assert np.allclose(np.concatenate([call.result() for call in calls]), word_encoder()(texts))


def test_a_request_waits_for_one_batch_of_a_job(worker, gate):
    done = []
    with ThreadPoolExecutor() as pool:
        pool.submit(SharedEncoder(worker, done.append), [f"水 {number}" for number in range(2000)])
        assert gate.entered.wait(60)
        pool.submit(SharedEncoder(worker), ["茶"])
        wait_for(worker, 2)
        gate.open()
    assert gate.batches.index(["茶"]) == 1
    assert sum(done) == 2000 and len(done) > 2


def test_a_stopped_worker_refuses(worker):
    worker.stop()
    with pytest.raises(Stopped):
        SharedEncoder(worker)(["水"])

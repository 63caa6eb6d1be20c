import logging
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi import HTTPException

from xlsim_st.server import limits
from xlsim_st.server.access import Access

TOKEN = "a-token-for-the-tests"
PAIR = {"pairs": [["水", "سۇ"]]}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9"}, 200),
        ({"Host": "[::1]:9"}, 200),
        ({"Host": "localhost:9", "Origin": "http://localhost:9", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1.other.example", "Origin": "http://127.0.0.1.other.example"}, 403),
        ({"Host": "other.example@localhost"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
    ],
)
def test_host_and_origin(client, headers, status):
    assert client.get("/tmserver/languages/", headers=headers).status_code == status


def test_a_link_may_open_the_page(client):
    response = client.get("/docs", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert response.status_code == 200
    assert response.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")


def test_an_open_server_is_known_by_addresses_and_listed_names():
    access = Access("0.0.0.0", TOKEN, ["Review.example"])
    for host in "192.0.2.7:8000", "[2001:db8::7]", "review.example:443", "localhost":
        access.require_host({"host": host})
    for host in "other.example", "":
        with pytest.raises(HTTPException):
            access.require_host({"host": host})


def test_the_token_guards_all_but_the_fixed_pages(serve):
    client = serve(token=TOKEN)
    assert [client.get(path).status_code for path in ("/health", "/docs", "/info")] == [200, 200, 401]
    for wrong in "Bearer other", "Basic !", TOKEN, "Bearer ئا":
        assert client.post("/check", json=PAIR, headers={"Authorization": wrong.encode()}).status_code == 401
    assert client.post("/", json={"inputs": "水"}).status_code == 401
    assert client.post("/check", json=PAIR, headers={"Authorization": f"bearer {TOKEN}"}).status_code == 200


def status_of(client, head):
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=60) as connection:
        connection.sendall(b"POST /check HTTP/1.1\r\nHost: localhost\r\n" + head)
        return int(connection.recv(100).split()[1])


def test_a_large_body_is_refused_before_it_ends(client, monkeypatch):
    monkeypatch.setattr(limits, "BODY", 1000)
    assert status_of(client, b"Content-Length: 1001\r\n\r\n") == 413
    assert status_of(client, b"Transfer-Encoding: chunked\r\n\r\n3e9\r\n" + b" " * 1001 + b"\r\n") == 413


def test_a_silent_client_loses_its_place(client, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE", 0.01)
    assert status_of(client, b"Content-Length: 10\r\n\r\n{") == 408


def test_a_full_queue_is_refused_while_the_model_works(client, gate, monkeypatch):
    monkeypatch.setattr(limits, "QUEUE", 1)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(client.post, "/check", json=PAIR)
        assert gate.entered.wait(60)
        refused, health = client.post("/check", json=PAIR), client.get("/health")
        gate.open()
    assert (refused.status_code, refused.headers["Retry-After"], health.status_code) == (429, "1", 200)
    assert first.result().status_code == 200


def test_no_log_holds_text(serve, memory, encoder, caplog):
    caplog.set_level(logging.INFO, "xlsim")
    client, secret = serve(memory), "private"

    def broken(texts):
        raise RuntimeError(texts)

    client.get(f"/tmserver/zh/ug/unit/{secret}?{secret}")
    client.get(f"/{secret}")
    client.request(secret.upper(), "/check")
    encoder.embed_batch = broken
    assert client.post("/embed", json={"inputs": secret}).status_code == 500
    client.stop()
    logged = "\n".join(record.getMessage() for record in caplog.records if "httpx" not in record.name)
    assert "GET /tmserver/{source}/{target}/unit/{text} 200" in logged
    assert "RuntimeError" in logged and "in broken" in logged
    assert secret not in logged.lower()

import pytest

from xlsim_st import Index, check

PAIRS = [["他来家。", "ئۇ ئۆي كەلدى."], ["مەن 5 كىتاب", "我 3 书"], ["他不来家", "ئۇ ئۆي كەلدى"], ["", "سۇ"]]


def test_check_gives_the_lines_of_the_library(client, encoder):
    results = client.post("/check", json={"pairs": PAIRS}).json()["results"]
    assert results == [result.line() for result in check(PAIRS, encoder)]
    assert [result["verdict"] for result in results] == ["match", "conflict", "conflict", "unchecked"]


def test_check_ignores_and_translates(client):
    body = {"pairs": [["水", ""], PAIRS[2]], "lang": "zh", "ignore": ["meaning"]}
    first, second = client.post("/check", json=body).json()["results"]
    assert (first["reason"], second["verdict"]) == ("空白：没有维吾尔文", "match")


def test_one_request_leaves_no_trace_in_the_next(client):
    client.post("/check", json={"pairs": [["大猫", "چوڭ مۈشۈك"]]})
    (result,) = client.post("/check", json={"pairs": [["大猫", "مۈشۈك چوڭ"]]}).json()["results"]
    assert result["findings"] == []


def test_json_needs_no_content_type(client):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert client.post("/check", content='{"pairs": []}', headers=form).json() == {"results": []}


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 422, "body: Field required"),
        (b"{", 400, "not JSON"),
        (b"[]", 422, "body: "),
        (b'{"pairs": [["\\ud800", "a"]]}', 400, "lone surrogate"),
        (b'{"\\ud800": 1}', 400, "lone surrogate"),
        ('{"pairs": [["水", "a"]]}'.encode("gbk") + b"\xff", 400, "not UTF-8"),
        (b'{"pairs": NaN}', 400, "NaN"),
        (b"[" * 100_000, 400, "nested too deeply"),
        (b'{"pairs": [["a"]]}', 422, "pairs[0]: "),
        (b'{"pairs": [["a", "b", "c"]]}', 422, "pair 1: expected two strings"),
        (b'{"pairs": [["a", "b"], ["a", 1]]}', 422, "pairs[1][1]: "),
        (b'{"pairs": [], "model": "/etc"}', 422, "model: Extra inputs"),
        (b'{"pairs": [], "ignore": ["grammar"]}', 422, "no check is named 'grammar'"),
        (b'{"pairs": [%s["a", "b"]]}' % (b'["a", "b"],' * 1024), 413, "at most 1024"),
        (b'{"pairs": [["%s", "b"]]}' % (b"a" * 10_001), 413, "at most 10000"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_is_named(client, body, status, cause):
    response = client.post("/check", content=body)
    assert response.status_code == status
    assert cause in response.json()["error"]


def test_search_filters_and_sees_new_rows(serve, faq, encoder):
    client = serve(faq)

    def ids(**body):
        return [hit["id"] for hit in client.post("/search", json=body).json()["results"]]

    assert ids(query="چاي ياخشى") == ["a", "b"]
    assert ids(query="چاي ياخشى", where={"shop": ["south"]}) == ["b"]
    other = Index(faq, encoder)
    other.add([{"id": "c", "question": "鱼小", "answer": "对"}])
    other.remove("a")
    assert ids(query="بېلىق كىچىك") == ["c", "b"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ('{"query": "水"}', 422, "name one of faq, memory"),
        ('{"query": "水", "index": "../faq"}', 404, "the indexes are faq, memory"),
        ('{"query": " ", "index": "faq"}', 422, "query: the text is empty"),
        ('{"query": "水", "index": "faq", "top": 0}', 422, "top: "),
        ('{"query": "水", "index": "faq", "min_score": 1e999}', 422, "min_score: "),
        ('{"query": "水", "index": "faq", "where": {"town": 1}}', 422, "no row has the field 'town'"),
        ('{"query": "水", "index": "faq", "where": {"shop": %s}}' % ("[" * 500 + "]" * 500), 422, "where"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_bad_searches_are_named(serve, faq, memory, body, status, cause):
    response = serve(faq, memory).post("/search", content=body)
    assert response.status_code == status
    assert cause in response.json()["error"]


def test_no_answer_holds_a_path(serve, memory, encoder, tmp_path):
    encoder.name = str(tmp_path / "memory")
    client = serve(memory)
    found = client.post("/search", json={"query": "他来家", "top": 1})
    assert found.json()["results"][0]["source"] == "memory.csv"
    info = client.get("/info")
    assert info.json()["indexes"] == [{"name": "memory", "rows": 3, "is_memory": True}]
    for file in memory.glob("*.sqlite*"):
        file.unlink()
    gone = client.post("/search", json={"query": "他来家"})
    assert gone.status_code == 422
    assert not any(tmp_path.name in response.text for response in (found, info, gone))


def test_the_openapi_page_lists_the_endpoints(client):
    paths = client.get("/openapi.json").json()["paths"]
    promised = "/health /check /search /v1/embeddings /rerank /tmserver/{source}/{target}/unit/{text}"
    assert set(promised.split()) <= set(paths)
    assert "//" not in client.get("/docs").text

"""Each protocol with its real client."""

from urllib.parse import quote

import numpy as np
import openai
import pytest
from huggingface_hub import InferenceClient

TEXTS = ["他来家", "ئۇ ئۆي كەلدى", "大鱼"]
TOKEN = "a-token-for-the-tests"


def test_openai(serve, encoder):
    url = serve(token=TOKEN).url + "/v1"
    client = openai.OpenAI(base_url=url, api_key=TOKEN, max_retries=0)
    for options in {}, {"encoding_format": "float"}:  # by default it asks for base64
        answer = client.embeddings.create(model="any", input=TEXTS, **options)
        assert np.allclose([each.embedding for each in answer.data], encoder(TEXTS), atol=1e-6)
    assert (answer.model, answer.usage.total_tokens) == ("words", 14)
    (short,) = client.embeddings.create(model="any", input="大鱼", dimensions=8).data
    start = encoder(["大鱼"])[0, :8]
    assert np.allclose(short.embedding, start / np.linalg.norm(start), atol=1e-6)
    assert [model.id for model in client.models.list()] == ["words"]
    with pytest.raises(openai.UnprocessableEntityError, match="expected 1 to 128"):
        client.embeddings.create(model="any", input="水", dimensions=129)
    with pytest.raises(openai.APIStatusError, match="72 tokens, above the model's limit of 64"):
        client.embeddings.create(model="any", input=["水", "水" * 70])
    cut = client.embeddings.create(model="any", input="水" * 70, extra_body={"truncate": True})
    assert cut.usage.total_tokens == 64
    with pytest.raises(openai.AuthenticationError):
        openai.OpenAI(base_url=url, api_key="other").embeddings.create(model="any", input="水")


def test_langchain(client, encoder, monkeypatch):
    import tiktoken
    from langchain_openai import OpenAIEmbeddings

    options = {"base_url": client.url + "/v1", "api_key": "none"}
    embeddings = OpenAIEmbeddings(**options, check_embedding_ctx_length=False)
    assert np.allclose(embeddings.embed_documents(TEXTS * 400), encoder(TEXTS * 400), atol=1e-6)
    ranks = {bytes([byte]): byte for byte in range(256)}  # the real vocabulary is a download
    encoding = tiktoken.Encoding("bytes", pat_str=".", mergeable_ranks=ranks, special_tokens={})
    monkeypatch.setattr(tiktoken, "encoding_for_model", lambda _: encoding)
    with pytest.raises(openai.UnprocessableEntityError, match="check_embedding_ctx_length=False"):
        OpenAIEmbeddings(**options).embed_query("水")


def test_huggingface_hub(serve, encoder):
    client = InferenceClient(serve(token=TOKEN).url, provider="hf-inference", token=TOKEN)
    vectors = encoder(TEXTS)
    assert client.health_check()
    assert client.get_endpoint_info()["model_id"] == "words"
    assert np.allclose(client.feature_extraction(TEXTS), vectors, atol=1e-6)
    assert np.allclose(client.sentence_similarity(TEXTS[0], TEXTS[1:]), vectors[1:] @ vectors[0], atol=1e-5)
    with pytest.raises(Exception, match=r"inputs\[0\]: the text is empty"):
        client.feature_extraction(" ")


def test_rerank(client):
    body = {"query": "他来家", "texts": ["大鱼", "ئۇ ئۆي كەلدى ئەمەس", "ئۇ ئۆي كەلدى"]}
    ranks = client.post("/rerank", json=body).json()
    assert [rank["index"] for rank in ranks] == [2, 1, 0]
    assert ranks[0] == {"index": 2, "score": pytest.approx(1, abs=1e-4)}
    assert client.post("/rerank", json=body | {"return_text": True}).json()[2]["text"] == "大鱼"


def weblate(client, source, target, text, **options):
    """The request of weblate/machinery/tmserver.py."""
    parts = (source, target, "unit", text[:500].replace("\r", " ").encode())
    response = client.get("/".join(["/tmserver", *(quote(part, b"") for part in parts)]), **options)
    return [(unit["source"], unit["target"], unit["quality"]) for unit in response.raise_for_status().json()]


def test_weblate(serve, memory, faq):
    client = serve(faq, memory, token=TOKEN)
    client.auth = ("xlsim", TOKEN)
    languages = client.get("/tmserver/languages/").json()
    assert "zh_hans" in languages["sourceLanguages"] and "ug" in languages["targetLanguages"]
    assert weblate(client, "en", "de", "test") == []
    assert weblate(client, "zh_hans", "ug", "他来家") == [("他来家", "ئۇ ئۆي كەلدى", 100)]
    assert weblate(client, "ug", "zh-CN", "ئۇ ئۆي كەلدى") == [("ئۇ ئۆي كەلدى", "他来家", 100)]
    assert weblate(client, "zh", "ug", "大/小\n猫?") == [("大/小\n猫?", "چوڭ/كىچىك\nمۈشۈك؟", 100)]
    assert weblate(client, "zh", "ug", "家他来") == [("他来家", "ئۇ ئۆي كەلدى", 99)]
    assert weblate(client, "zh", "ug", "茶好") == []
    assert weblate(client, "zh", "ug", "水" * 600) == []


def test_a_hit_with_an_error_is_no_full_match(serve, memory, encoder):
    words = encoder.words
    encoder.words = lambda text: ["3" if word == "5" else word for word in words(text)]  # a cosine of 1
    assert weblate(serve(memory), "zh", "ug", "我 5 书") == [("我 3 书", "مەن 3 كىتاب", 79)]

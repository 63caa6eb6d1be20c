"""With a judge, the shared model hands out token states as well as vectors."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.judge.toy import StateEncoder, toy_judge, ug_of

ZH = "猫狗马鱼饭山花。"


@pytest.fixture
def encoder(tmp_path):
    encoder = StateEncoder()
    encoder.judge_file = tmp_path / "judge.safetensors"
    toy_judge().save(encoder.judge_file)
    return encoder


def test_each_of_many_clients_is_told_its_own_wrong_word(client):
    def marked(word):
        client.post("/embed", json={"inputs": word}).raise_for_status()
        answer = client.post("/check", json={"pairs": [[ZH, ug_of(ZH.replace(word, "雨"))]]}).json()
        (finding,) = answer["results"][0]["findings"]
        return "".join(ZH[start:end] for start, end in finding["zh"])

    with ThreadPoolExecutor(5) as pool:
        assert "".join(pool.map(marked, "狗马鱼饭山")) == "狗马鱼饭山"

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.judge.toy import StateEncoder, toy_judge, ug_of
from xlsim_st.checks.check import Pair
from xlsim_st.checks.meaning.meaning import Meaning
from xlsim_st.segment import Segment, Text
from xlsim_st.server.judging import SharedMeaning

ZH = "猫狗马鱼饭山花。"


def test_each_of_many_concurrent_requests_gets_its_own_opinions(tmp_path):
    encoder = StateEncoder()
    encoder.judge_file = tmp_path / "judge.safetensors"
    toy_judge().save(encoder.judge_file)
    pairs = [Pair.of(Segment(Text(ZH), Text(ug_of(ZH.replace(word, "雨"))))) for word in "水猫狗马鱼饭山"]
    requests = [pairs[start:][:count] for start in range(7) for count in (0, 1, 3)] + [pairs * 5]
    with ThreadPoolExecutor(16) as pool:
        together = list(pool.map(SharedMeaning(encoder).opinions, requests))
    for found, alone in zip(together, map(Meaning(encoder).opinions, requests), strict=True):
        assert [each.findings for each in found] == [each.findings for each in alone]
        assert [each.risk for each in found] == pytest.approx([each.risk for each in alone], abs=1e-3)

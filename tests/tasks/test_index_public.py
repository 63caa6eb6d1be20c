import pytest

import xlsim_st
from xlsim_st.errors import InputError
from xlsim_st.models.calibration import Calibration
from xlsim_st.store import vectors
from xlsim_st.tasks.search import ranking

MEMORY = [{"zh": "我去大山", "ug": "مەن باردى چوڭ تاغ"}, {"zh": "好茶", "ug": "ياخشى چاي"}]


@pytest.fixture(params=["exact", "compressed"])
def any_size(request, monkeypatch):
    if request.param == "compressed":
        monkeypatch.setattr(vectors, "EXACT_LIMIT", 1)
        monkeypatch.setattr(ranking, "_SHORTLIST", 1)


@pytest.fixture
def index(tmp_path, encoder):
    return xlsim_st.Index(tmp_path / "索引", encoder)


def test_sentences(index):
    assert len(index) == 0
    index.add(["我来", "大山", "我来"])
    (hit,) = index.search("چوڭ تاغ", top=1)
    assert (hit.query, hit.rank, hit.text, hit.score, hit.fields) == ("چوڭ تاغ", 1, "大山", 1, {})
    assert (len(index), index.is_memory) == (2, False)


def test_rows_are_replaced_by_id_and_keep_their_types(index):
    index.add(
        [{"id": 0, "question": "大山", "answer": ["旧"]}, {"id": 1, "question": "我来", "answer": None}]
    )
    index.search("大山")
    index.add({"id": 0, "question": "好茶", "answer": ["新"]})
    assert index.search("大山", min_score=0.5) == []
    assert index.search("好茶")[0].fields == {"id": 0, "answer": ["新"]}
    assert len(index) == 2


def test_named_columns(index):
    index.add([{"question": "大山", "answer": "好茶"}], columns=["answer"])
    assert index.search("大山")[0].text == "好茶"


def test_a_model_in_memory_must_be_given_again(index, tmp_path):
    index.add(["我来"])
    with pytest.raises(InputError, match="name the model"):
        xlsim_st.Index(tmp_path / "索引")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda index: index.add(["我来", 3]), "row 2: expected a string or a dict"),
        (lambda index: index.add([{"text": "我来", "tags": {1}}]), "row 1"),
        (lambda index: index.add([{"text": "我来"}, {"text": 3}]), "row 2: expected strings"),
        (lambda index: index.add(["我来"], ["zh"]), "no row has the key 'zh'"),
        (lambda index: index.search(["我来"]), "one query"),
        (lambda index: index.search("我来", where=["x"]), "where: expected a dict"),
        (lambda index: index.search("我来"), "holds no index"),
    ],
)
def test_bad_arguments(index, call, message):
    with pytest.raises(InputError, match=message):
        call(index)


def test_an_id_that_several_sources_hold_needs_one_named(index):
    index.add({"id": 1, "text": "大山"}, source="shop")
    index.add({"id": 1, "text": "好茶"})
    index.add({"id": 1, "text": "新书"}, source="bank")
    for call in (lambda: index.add({"id": 1, "text": "小猫"})), (lambda: index.remove([1])):
        with pytest.raises(InputError, match="2 sources hold the id '1' .bank, shop."):
            call()
    assert {hit.source: hit.text for hit in index.search("水")} == {"shop": "好茶", "bank": "新书"}
    assert index.remove("1", source="shop") == 1
    with pytest.raises(InputError, match="no rows came from shop"):
        index.remove([1], source="shop")


def test_rows_that_share_an_id_go_together(index):
    index.add([{"id": 1, "text": "大山"}, {"id": 1, "text": "好茶"}, "我来", "新书"])
    assert index.remove([1, "我来", index.search("新书")[0].id]) == 4
    assert index.search("大山") == []


def test_blank_rows_are_reported(index):
    with pytest.warns(UserWarning, match="left out 1 row"):
        index.add([" ", "好茶"])


def test_where_comes_before_the_top_is_cut(index, any_size):
    index.add({"text": f"大山 {number}", "tags": ["a"], "n": number} for number in range(50))
    index.add([{"text": "好茶", "tags": ["a", 'b"'], "n": 7, "a.b": True}])
    for where in {"tags": 'b"'}, {"a.b": True}, {"n": "7", "text": ["好茶", "水"]}:
        assert [hit.text for hit in index.search("大山", top=1, where=where)] == ["好茶"]
    index.remove("好茶")
    assert index.search("大山", where={"tags": 'b"'}) == []


def test_a_code_outweighs_a_nearer_vector_and_the_score_stays_the_cosine(index, encoder, any_size):
    index.add([*(f"大山 {number}" for number in range(50)), "好茶 KX-210", "好茶 KX-220"])
    (hit,) = index.search("ｋｘ２１０", top=1)
    assert hit.text == "好茶 KX-210"
    assert hit.score == pytest.approx(float(encoder([hit.text])[0] @ encoder(["kx210"])[0]), abs=0.003)


def test_another_code_is_no_answer(index):
    index.add(["我来你去大山好茶新书 KX-210", "小猫"])
    assert index.search("我来你去大山好茶新书 KX-210 水")[0].is_answer
    assert not index.search("我来你去大山好茶新书 KX-220")[0].is_answer


def test_only_a_close_hit_is_an_answer(index):
    index.add(["大山", "好茶", "新书", *({"id": number, "text": "我来"} for number in range(8))])
    assert [hit.is_answer for hit in index.search("چوڭ تاغ", top=2)] == [True, False]
    assert all(hit.is_answer for hit in index.search("مەن كەلدى"))
    assert not any(hit.is_answer for hit in index.search("小猫"))


@pytest.mark.parametrize(
    "query", ['"', "a OR b", "NEAR(大山", "terms:*", "大山 AND -", "'; --", "%s", "a\0b"]
)
def test_a_query_is_never_syntax(index, query):
    index.add(["大山", query])
    assert index.search(query)[0].text == query


@pytest.mark.parametrize("joint", ["。", "，", ""])
def test_a_long_text_is_found_by_its_end_and_listed_once(index, any_size, joint):
    long = joint.join([*(f"我去大山{number}" for number in range(90)), "小猫好茶" * 10])
    index.add([long, "新书", "大门"])
    first, *others = index.search("كىچىك مۈشۈك ياخشى چاي", top=3)
    assert (first.text, len(others)) == (long, 2) and first.score > 0.7


@pytest.mark.parametrize("columns", [None, ["zh"], ["ug"]])
@pytest.mark.parametrize("query", ["我不去大山", "مەن باردى چوڭ تاغ ئەمەس"])
def test_a_negated_query_is_no_match_for_a_memory(index, query, columns):
    index.add(MEMORY, columns)
    hit = index.search(query)[0]
    assert {hit.text, hit.counterpart} == set(MEMORY[0].values()) and index.is_memory
    assert ([finding.check for finding in hit.findings], hit.is_answer) == (["meaning"], False)


def test_a_memory_checks_all_but_identical_text(index, encoder):
    index.add(MEMORY)
    encoder.encoded.clear()
    assert index.search("好茶", top=1)[0].findings == [] and encoder.encoded == ["好茶"]
    hit = index.search("大山我去")[0]
    assert hit.is_answer and not [finding for finding in hit.findings if finding.severity == "error"]
    assert index.search("大山我去", check=False)[0].findings is None


def test_a_bilingual_faq_is_no_memory(index):
    index.add([{"问题": "大山", "سوئال": "چوڭ تاغ", "答案": "好茶"}])
    hit = index.search("大山不")[0]
    assert (hit.findings, hit.counterpart, index.is_memory) == ([], None, False)


def test_search_needs_no_thresholds(index, encoder):
    encoder.stored_calibration = Calibration()
    index.add(MEMORY)
    with pytest.warns(UserWarning, match="unchecked"):
        (other,), (same,) = index.search_many(["大山我去", "好茶"], top=1)
    assert (other.text, other.findings, other.is_answer, same.is_answer) == ("我去大山", None, False, True)


def test_the_querys_own_text_comes_before_others_of_its_vector(index):
    index.add(["好茶 %s", "好茶 {0}", "<b>好茶</b>"])
    assert index.search("好茶 {0}", top=1)[0].text == "好茶 {0}"


def test_a_true_rewording_comes_before_a_row_with_an_error(index):
    wrong = {"zh": "我去大山你来好茶", "ug": "مەن باردى چوڭ تاغ سەن كەلدى ياخشى چاي ئەمەس"}
    right = {"zh": "茶好来你山大去我", "ug": "مەن باردى چوڭ تاغ سەن كەلدى ياخشى چاي"}
    index.add([wrong, right])
    assert index.search("我去大山你来好茶。", check=False)[0].text == wrong["zh"]
    hits = index.search("我去大山你来好茶。")
    assert [(hit.rank, hit.text, hit.is_answer) for hit in hits] == [
        (1, right["zh"], True),
        (2, wrong["zh"], False),
    ]

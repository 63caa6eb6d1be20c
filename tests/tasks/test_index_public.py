import pytest

import xlsim_st
from xlsim_st.errors import InputError


@pytest.fixture
def index(tmp_path, encoder):
    return xlsim_st.Index(tmp_path / "索引", encoder)


def test_sentences(index):
    assert len(index) == 0
    index.add(["我来", "大山", "我来"])
    (hit,) = index.search("چوڭ تاغ", top=1)
    assert vars(hit) == {"query": "چوڭ تاغ", "rank": 1, "text": "大山", "score": 1, "fields": {}}
    assert len(index) == 2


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
        (lambda index: index.search("我来"), "holds no index"),
    ],
)
def test_bad_arguments(index, call, message):
    with pytest.raises(InputError, match=message):
        call(index)

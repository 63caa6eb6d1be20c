import itertools
from collections import Counter

import datasets
import pytest
from huggingface_hub import DatasetCard

from hub_card.dataset.configs import CONFIGS
from hub_card.dataset.separate import sentence_key
from tests.dataset.tiny_corpora import IN_LASER, IN_TEST, PAIRS, tiny_corpora
from training import dataset


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return tiny_corpora(tmp_path_factory.mktemp("corpora"))


@pytest.fixture(scope="module")
def folder(files, tmp_path_factory):
    out = tmp_path_factory.mktemp("built") / "pairs-data"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dataset, "Files", lambda *_, **__: files)
        assert dataset.main(["--out", str(out)]) == 0
    return out


@pytest.fixture(scope="module")
def rows(folder, tmp_path_factory):
    cache = str(tmp_path_factory.mktemp("cache"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
        opened = {config: datasets.load_dataset(str(folder), config, cache_dir=cache) for config in CONFIGS}
    return {(config, split): part.to_list() for config in CONFIGS for split, part in opened[config].items()}


def keys(rows, split):
    parts = [rows.get((config, split), []) for config in CONFIGS if config != "errors"]  # on real lines only
    texts = {text for part in parts for row in part for name, text in row.items() if name[:2] in ("zh", "ug")}
    return set(map(sentence_key, texts))


def test_no_sentence_crosses_splits_in_any_config(rows):
    train, validation, test = (keys(rows, split) for split in ("train", "validation", "test"))
    assert not train & validation and not train & test and not validation & test
    assert sentence_key(IN_TEST[0]) in test
    assert sentence_key(IN_LASER[1]) not in train


@pytest.mark.parametrize("split", ["train", "validation", "test"])
def test_each_sentence_of_a_quad_is_in_one_true_and_one_false_pair(rows, split):
    assert rows["pairs", split]
    for _, quad in itertools.groupby(rows["pairs", split], lambda row: row["quad"]):
        uses = Counter((side, row[side], row["label"]) for row in quad for side in ("zh", "ug"))
        assert len(uses) == 8 and set(uses.values()) == {1}
        assert len({use[:2] for use in uses}) == 4


def test_paper_edits_only_the_uyghur_and_divides_eight_to_two(rows):
    train = rows["paper", "train"]
    assert len(train) == 4 * len(rows["paper", "validation"]) > 0
    for true, false in zip(train[::2], train[1::2], strict=True):
        assert (true["label"], false["label"]) == (1, 0)
        assert true["zh"] == false["zh"] and true["ug"] != false["ug"]


def test_no_edited_row_claims_to_be_human(rows):
    train = rows["pairs", "train"]
    assert {row["origin"] for row in train} == {"human", "rule-made", "model-written"}
    assert all(row["label"] == 1 for row in train if row["origin"] == "human")
    assert {row["licence"] for row in train if row["source"] == "ntrex"} == {"CC0-1.0"}


def test_verses_are_tidied_and_stay_in_a_config_of_their_own(rows):
    assert [(row["zh"], row["ug"]) for row in rows["bible", "train"]] == [
        ("羊在山上。", "— قوي ئېگىز تاغدا.")
    ]
    assert {config for (config, _), part in rows.items() for row in part if row["source"] == "bible"} == {
        "bible"
    }


def test_modern_strings_and_names_join_the_parallel_pairs(rows):
    added = [
        (row["source"], row["zh"])
        for row in rows["parallel", "train"]
        if row["source"] in ("openharmony", "cldr")
    ]
    assert added == [("openharmony", "打开手电筒"), ("cldr", "冰岛")]
    assert [(row["wrong"], row["right"]) for row in rows["misspellings", "train"]] == [("كىتاپ", "كىتاب")]
    assert all(
        row["zh"] != row["zh_query"] and row["origin"] == "model-written" for row in rows["queries", "train"]
    )


def test_an_error_changes_the_side_that_it_names(rows):
    assert rows["errors", "train"]
    for row in rows["errors", "train"]:
        kept = int(row["side"] == "zh")
        assert row[("zh", "ug")[kept]] in {pair[kept] for pair in PAIRS}
        assert row["spans"] and row["label"] == (row["kind"] == "same")


def test_the_card_counts_rows_and_credits_the_sources_used(folder, rows):
    card = DatasetCard.load(folder / "README.md")
    assert (card.data.language, card.data.license) == (["zh", "ug"], ["cc-by-sa-4.0", "cc0-1.0"])
    assert f"| `paper` | {len(rows['paper', 'train'])} |" in card.text
    assert "Microsoft Translator" in card.text and "LibreOffice" not in card.text
    assert "No native speaker has reviewed" in card.text


def test_a_second_build_has_the_same_bytes(files, folder, tmp_path):
    def contents(root):
        return {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}

    dataset.write_dataset(files, tmp_path)
    assert contents(tmp_path) == contents(folder)


def test_a_folder_in_use_is_left_alone(tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("mine")
    assert dataset.main(["--out", str(tmp_path), "--data-dir", str(tmp_path / "absent")]) == 2
    assert "not an empty folder" in capsys.readouterr().err

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from xlsim_st.formats.document import read_document
from xlsim_st.server import limits

TESTS = Path(__file__).parents[2]
CSV = (
    "\ufeff中文,维文,note\r\n"
    '他来家,"ئۇ ئۆي كەلدى",\r\n'
    "我 3 书,مەن 5 كىتاب,=1+1\r\n"
    "猫不大,مۈشۈك چوڭ,\r\n"
    "他来家,ئۇ كەلدى ئۆي,\r\n"
)
FILE = ("说明.csv", CSV)


def checks(row):
    return [finding["check"] for finding in row["findings"] if not finding["accepted"]]


def test_rows_come_worst_first_and_filter(upload):
    review = upload(FILE)
    assert review.order() == [2, 3, 4, 1]
    assert review.order(view="open") == [2, 3, 4]
    assert review.order(by="file") == [1, 2, 3, 4]
    assert (review.order(check="meaning", text="猫"), review.order(text="５")) == ([3], [2])
    summary = review.finished()
    assert (summary["files"], summary["verdicts"]) == (["说明.csv"], {"match": 2, "conflict": 2})
    row = review.row(2, "zh")
    assert (row["row"], row["fields"]) == (3, [["note", "=1+1"]])
    assert [row["findings"][0][key] for key in ("zh", "ug")] == [[[2, 3]], [[4, 5]]]
    assert row["findings"][0]["message"].startswith("数字不一致")


def test_a_name_does_not_repeat_the_source(upload):
    review = upload(("a.po", 'msgctxt "menu"\nmsgid "水"\nmsgstr "سۇ"\n\nmsgid "茶"\nmsgstr "چاي"\n'))
    assert [review.row(number)["names"] for number in (1, 2)] == [["menu"], []]


def test_a_correction_is_checked_and_is_all_that_changes(upload):
    review = upload(FILE)
    assert review.download(1) == CSV.encode()
    (row,) = review.correct(2, ug="مەن 3 كىتاب")
    assert (row["verdict"], row["was"]) == ("match", {"ug": "مەن 5 كىتاب"})
    assert review.download(1) == CSV.replace("5", "3").encode()
    assert review.correct(2, ug="مەن 5 كىتاب")[0]["was"] == {}
    assert review.download(1) == CSV.encode()


def test_a_correction_renews_what_other_rows_say(upload):
    review = upload(FILE)
    assert checks(review.row(4)) == ["consistency"]
    assert checks(review.accept(3)[0]) == []
    first, other = review.correct(1, ug="ئۇ كەلدى ئۆي")
    assert (other["number"], checks(first), checks(other)) == (4, [], [])
    assert checks(review.correct(4, ug="كەلدى ئۇ ئۆي")[0]) == ["consistency"]


def test_an_acceptance_lapses_with_its_text(upload):
    review = upload(FILE)
    assert review.accept(3)[0]["verdict"] == "match"
    assert review.correct(3, zh="狗不大", ug="ئىت چوڭ")[0]["verdict"] == "conflict"
    assert review.correct(3, zh="猫不大", ug="مۈشۈك چوڭ")[0]["verdict"] == "match"
    assert review.accept(3, False)[0]["verdict"] == "conflict"


def test_the_downloads_pass_a_strict_check_and_are_labelled(upload, xlsim, tmp_path):
    review = upload(FILE)
    review.correct(2, ug="مەن 3 كىتاب")
    review.correct(1, ug="ئۇ، ئۆي كەلدى")
    review.accept(3)
    for kind, name in (1, "a.csv"), ("baseline", "a.json"), ("labels", "a.tsv"), ("tmx", "a.tmx"):
        (tmp_path / name).write_bytes(review.download(kind))
    assert xlsim("check", "--strict", tmp_path / "a.csv")[0] == 1
    assert xlsim("check", "--strict", tmp_path / "a.csv", "--baseline", tmp_path / "a.json")[0] == 0
    assert [(each.ug.words, each.fields["label"]) for each in read_document(tmp_path / "a.tsv")] == [
        ("ئۇ، ئۆي كەلدى", "1"),
        ("مەن 5 كىتاب", "0"),
        ("مەن 3 كىتاب", "1"),
        ("مۈشۈك چوڭ", "1"),
    ]
    assert len(read_document(tmp_path / "a.tmx")) == 4


def test_a_glossary_holds_for_corrections_too(upload):
    review = upload(FILE, glossary=("terms.csv", "zh,ug\n猫,ئاسلان\n"))
    assert review.order(check="glossary") == [3]
    assert "glossary" in checks(review.correct(1, zh="猫来家")[0])


@pytest.mark.parametrize(
    "names",
    [
        "office/excel.xlsx",
        "office/leaflet.docx",
        "catalogues/cat-tools.xlf",
        "catalogues/plural.po",
        "catalogues/values-ug/strings.xml catalogues/values-zh/strings.xml",
        "catalogues/zh.json catalogues/ug.json",
        "catalogues/film.zh.srt catalogues/film.ug.srt",
    ],
)
def test_each_format_comes_back_corrected(upload, tmp_path, names):
    paths = [TESTS / "cases" / name for name in names.split()]
    review, before = upload(*paths), [each.ug.words for each in read_document(*paths)]
    number = min(review.order())
    review.correct(number, ug=before[number - 1] + " يېڭى")
    before[number - 1] += " يېڭى"
    for at, path in enumerate(paths):
        (tmp_path / f"{at}{path.suffix}").write_bytes(review.download(at + 1))
    after = read_document(*(tmp_path / f"{at}{path.suffix}" for at, path in enumerate(paths)))
    assert [each.ug.words for each in after] == before


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ([("../../a.csv", "")], {}, "a.csv: "),
        ([("a.xlsx", "not a workbook")], {}, "a.xlsx: "),
        ([("a.pdf", "%PDF")], {}, "a.pdf: cannot read .pdf"),
        ([FILE], {"columns": "1,9"}, "说明.csv"),
        ([FILE], {"encoding": "rot13"}, "--encoding rot13"),
        ([FILE], {"glossary": ("terms.tbx", "<")}, "terms.tbx"),
        ([FILE] * 3, {}, "files: expected one, or two"),
        ([("a.txt", "水\n茶"), ("b.txt", "سۇ")], {"pairing": "join"}, "a.txt has 2 lines and b.txt has 1"),
        ([FILE, FILE], {"pairing": "align"}, "说明.csv: expected plain text"),
        ([], {}, "files: Field required"),
    ],
)
def test_a_bad_upload_is_named_and_leaves_nothing(upload, tmp_path, files, options, cause):
    response = upload(*files, wait=False, **options)
    assert response.status_code == 422
    assert cause in response.json()["error"] and tmp_path.name not in response.text
    assert list(tmp_path.glob("data/reviews/*")) == []


@pytest.mark.parametrize(
    ("limit", "status"), [("UPLOAD", 413), ("ROWS", 413), ("JOBS", 429), ("REVIEWS", 429)]
)
def test_limits(upload, monkeypatch, limit, status):
    monkeypatch.setattr(limits, limit, 0)
    assert upload(FILE, wait=False).status_code == status


def test_bad_decisions_are_refused(upload, client):
    path = upload(FILE).path
    bodies = [
        (9**30, {}),
        (1, {"texts": {"ug": "\0"}}),
        (1, {"texts": {"en": ""}}),
        (1, {"accept": {"x": True}}),
    ]
    statuses = [client.patch(f"{path}/rows/{number}", json=body).status_code for number, body in bodies]
    assert statuses == [404, 422, 422, 409]


def test_work_is_private_until_deleted(upload, client, tmp_path):
    review, folder = upload(FILE), tmp_path / "data" / "reviews"
    review.download("labels")
    assert len(review.id) == 32 and client.get("/reviews").status_code in (404, 405)
    if os.name != "nt":
        assert [path for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077] == []
    assert client.delete(review.path).status_code == 204
    assert (list(folder.iterdir()), client.get(review.path).status_code) == ([], 404)


def test_a_restart_keeps_decisions_and_finishes_the_job(client, upload, serve, reopen, encoder, gate):
    rows = "".join(f"书 {number},كىتاب {number}\n" for number in range(100, 400))
    embed = encoder.embed_batch

    def pause_midway(texts):
        if "书 140" in texts:
            gate.close()
        return embed(texts)

    gate.open()
    encoder.embed_batch = pause_midway
    review = reopen(client, upload(("a.csv", CSV + rows), wait=False).json()["id"])
    assert gate.entered.wait(60)
    assert review.get().json()["views"]["all"] == 32
    with ThreadPoolExecutor() as pool:
        correction = pool.submit(review.correct, 2, ug="مەن 3 كىتاب")
        gate.open()
        assert correction.result()[0]["verdict"] == "match"
    client.stop()
    encoder.embed_batch = embed
    gate.open()
    encoder.encoded.clear()
    review = reopen(serve(), review.id)
    assert review.finished()["views"] == {"all": 304, "open": 2, "corrected": 1, "accepted": 0}
    assert "书 100" not in encoder.encoded


def test_a_review_of_format_1_opens_and_a_later_one_is_refused(serve, reopen, tmp_path):
    folder = tmp_path / "data" / "reviews" / ("1" * 32)
    shutil.copytree(TESTS / "fixtures" / "review-format-1", folder)
    review = reopen(serve(), folder.name)
    assert review.finished()["views"] == {"all": 4, "open": 1, "corrected": 1, "accepted": 1}
    assert review.download(1) == CSV.replace("5", "3").encode()
    assert "猫不大" in review.download("baseline").decode()
    assert "同" in review.row(4, "zh")["findings"][0]["message"]
    with closing(sqlite3.connect(folder / "review.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    assert "upgrade xlsim" in review.client.get(review.path).json()["error"]

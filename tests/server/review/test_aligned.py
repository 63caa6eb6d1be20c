import io

import docx

from xlsim_st.segment import Segment, Text
from xlsim_st.server.review.aligned import write_corrected
from xlsim_st.server.review.row import Row

ZH = "他来家。猫大。\r\n\r\n我 3 书。\r\n"
UG = "ئۇ ئۆي كەلدى.\r\n  مۈشۈك چوڭ.\r\n"


def test_files_that_do_not_line_up_are_aligned(upload):
    review = upload(("ug.txt", UG), ("zh.txt", ZH))
    assert (review.finished()["files"], review.order()[0]) == (["zh.txt", "ug.txt"], 3)
    assert review.row(2)["names"] == ["1 ↔ 2"]
    review.correct(2, zh="猫小。", ug="مۈشۈك كىچىك.")
    assert review.correct(3, ug="مەن 3 كىتاب.")[0]["verdict"] == "match"
    assert review.download(1).decode() == ZH.replace("大", "小")
    assert review.download(2).decode() == UG.replace("چوڭ", "كىچىك") + "مەن 3 كىتاب.\r\n"


def test_a_word_document_keeps_its_formatting(upload):
    document, file = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("ئۇ ئۆي كەلدى. مۈشۈك ")
    paragraph.add_run("چوڭ").bold = True
    paragraph.add_run(".")
    document.save(file)
    review = upload(("zh.txt", "他来家。猫大。"), ("ug.docx", file.getvalue()))
    review.correct(2, ug="مۈشۈك ياخشى.")
    (after,) = docx.Document(io.BytesIO(review.download(2))).paragraphs
    assert [(run.text, run.bold) for run in after.runs][1:] == [("ياخشى", True), (".", None)]


def test_corrections_keep_lines_and_sentences_in_order(tmp_path):
    paths = [tmp_path / "zh.txt", tmp_path / "ug.txt"]
    paths[0].write_text("一。二。\n三。四。五。\n六。", encoding="utf-8")
    paths[1].write_bytes(b"Two.\nFive a.\nFive b. Extra.\nSix.")
    groups = [
        ("一。", "", "One."),
        ("二。", "Two.", "2."),
        ("三。", "", "Three."),
        ("四。", "", "Four."),
        ("五。", "Five a. Five b.", "Five x. Five y."),
        ("", "Extra.", ""),
        ("六。", "Six.", "Six."),
    ]
    rows = [Row(at, Segment(Text(zh), Text(ug)), {"ug": new}) for at, (zh, ug, new) in enumerate(groups)]
    write_corrected(paths, 1, rows, tmp_path / "out.txt", None)
    assert (tmp_path / "out.txt").read_bytes() == b"One. 2.\nThree. Four. Five x.\nFive y. \nSix."


def test_a_wrapped_sentence_keeps_its_line_breaks(tmp_path):
    paths, texts = (
        [tmp_path / "zh.txt", tmp_path / "ug.txt"],
        ["一二\n三四\n五六。", "One two\nthree four\nfive six."],
    )
    for path, text in zip(paths, texts, strict=True):
        path.write_bytes(text.encode())
    pair = Segment(Text("一二三四五六。"), Text("One two three four five six."))
    rows = [Row(1, pair, {"zh": "一二三七八五六。", "ug": "One two three 7 8 five six."})]
    for at, wanted in enumerate([texts[0].replace("四", "七八"), texts[1].replace("four", "7 8")]):
        write_corrected(paths, at, rows, tmp_path / "out.txt", None)
        assert (tmp_path / "out.txt").read_bytes() == wanted.encode()

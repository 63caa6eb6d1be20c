"""The HTML report in a real browser."""

import shutil

import pytest

from xlsim_st.checks.checker import Checked
from xlsim_st.finding import Finding, Message
from xlsim_st.formats.document import read_document
from xlsim_st.report.files import write_results

playwright = pytest.importorskip("playwright.sync_api")

MARKUP = "😀</script><img src=x>茶好"
ROWS = [
    ("茶好", "چاي ياخشى", "match", 0.1, []),
    (
        "水好",
        "Wi-Fi سۇ",
        "match",
        0.2,
        [Finding("repeat", "warning", Message("repeated: {word}", word="سۇ"))],
    ),
    (
        MARKUP,
        "كىتابلىرىمىز",
        "conflict",
        0.9,
        [
            Finding("tag", "error", "<b>lost</b>", zh=((1, 10), (23, 23)), ug=((2, 6),)),
            Finding("spelling", "warning", "odd", ug=((4, 9),)),
        ],
    ),
]


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        try:
            launched = driver.chromium.launch(executable_path=shutil.which("chromium"))
        except playwright.Error:
            pytest.skip("needs Chromium")
        yield launched


@pytest.fixture
def report(browser, tmp_path):
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.endswith("/a.html") or faults.append(request.url))

    def show(rows=ROWS, lang="en"):
        lines = [f"{zh}\t{ug}\tnote {at}" for at, (zh, ug, *_) in enumerate(rows)]
        (tmp_path / "a.tsv").write_text("\n".join(["zh\tug\tnote", *lines]), encoding="utf-8")
        document = read_document(tmp_path / "a.tsv", columns="zh,ug")
        results = (Checked(zh, ug, 0.5, verdict, None, found, risk) for zh, ug, verdict, risk, found in rows)
        write_results(tmp_path / "a.html", document, zip(document, results, strict=True), lang=lang)
        page.goto((tmp_path / "a.html").as_uri())
        return page

    yield show
    page.close()
    assert faults == []


def numbers(page):
    return page.locator("tbody td:first-child").all_text_contents()


def test_the_worst_come_first_until_another_column_is_chosen(report):
    page = report()
    assert numbers(page) == ["4", "3", "2"]
    page.get_by_role("button", name="note").click()
    assert numbers(page) == ["2", "3", "4"]


def test_spans_count_code_points_and_may_overlap(report):
    row = report().locator("tbody tr").first
    assert row.locator(".side").all_text_contents() == [MARKUP, "كىتابلىرىمىز"]
    assert row.locator(".zh mark").all_text_contents() == ["</script>", ""]
    marks = row.locator(".ug mark").evaluate_all("all => all.map(m => [m.textContent, m.className])")
    assert marks == [["تا", "error"], ["بل", "error"], ["ىرى", "warning"]]
    assert row.locator(".message").first.text_content() == "<b>lost</b>"
    row.locator("li").last.hover()
    assert row.locator(".pointed").all_text_contents() == ["بل", "ىرى"]


def test_marks_leave_letters_joined(report):
    """Parted letters take other forms, and so another width."""
    marked, plain = report().evaluate("""() => {
        const side = document.querySelector(".ug .side"), range = document.createRange();
        const width = () => (range.selectNodeContents(side), range.getBoundingClientRect().width);
        return [width(), (side.textContent = side.textContent, width())];
    }""")
    assert marked == pytest.approx(plain, abs=1)


def test_filters(report):
    page = report()
    page.select_option("#check", "*")
    assert numbers(page) == ["4", "3"]
    page.uncheck("[value=conflict]")
    assert numbers(page) == ["3"]
    page.check("[value=conflict]")
    page.select_option("#check", "spelling")
    assert numbers(page) == ["4"]
    page.select_option("#check", "")
    page.fill("#search", "ｗｉ-fi")
    assert (numbers(page), page.text_content("#count")) == (["3"], "Pairs: 1 of 3")


@pytest.mark.parametrize(
    ("lang", "direction", "badge", "message"),
    [("zh", "ltr", "一致", "重复：\u2067سۇ\u2069"), ("ug", "rtl", "ماس", "تەكرارلانغان: سۇ")],
)
def test_languages(report, lang, direction, badge, message):
    page = report(lang=lang)
    row = page.locator("tbody tr").nth(1)
    assert page.evaluate("[document.documentElement.lang, document.dir]") == [lang, direction]
    assert row.locator(".badge, .message").all_text_contents() == [badge, message]
    assert row.locator(".side").evaluate_all("all => all.map(side => side.dir)") == ["ltr", "rtl"]


def test_many_rows_are_drawn_as_they_are_reached_and_all_are_searched(report):
    page = report([ROWS[0]] * 1000)
    assert len(numbers(page)) == 100
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    page.wait_for_selector("tbody tr:nth-child(200)")
    page.fill("#search", "note 999")
    assert numbers(page) == ["1001"]

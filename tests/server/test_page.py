"""The review page, in a real browser."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from xlsim_st.report.language import catalogue
from xlsim_st.server import pages

CSV = "zh,ug\n他来家,ئۇ ئۆي كەلدى\n😀我 3 书<b>,😀مەن 5 كىتاب<b>\n猫不大,مۈشۈك چوڭ\n"
TOKEN = "a-token-for-the-tests"
QUANTITY = "mark[data-findings~='0']"  # a row's first finding
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as driver:
        if not (program := shutil.which("chromium") or shutil.which(driver.chromium.executable_path)):
            pytest.skip("needs Chromium: install it, or run `playwright install chromium`")
        launched = driver.chromium.launch(executable_path=program, args=[LOOPBACK_ONLY])
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    """Fails on a script error, on a breach of the content policy, and on a request to anywhere else."""
    page, faults = browser.new_page(locale="en"), []
    page.set_default_timeout(30_000)
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


def start(page, text):
    page.set_input_files("#files", {"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode()})
    page.keyboard.press("Enter")


def test_the_whole_job_by_keyboard_across_a_restart(page, serve):
    server, keys = serve(), page.keyboard
    page.goto(server.url)
    start(page, CSV)
    rows = page.locator("#rows .row")
    expect(rows.locator(".badge")).to_have_text(["conflict", "conflict", "match"])
    wrong, negated = (page.locator(f"[data-number='{number}']") for number in (2, 3))
    expect(wrong.locator(QUANTITY)).to_have_text(["3", "5"])
    expect(page.locator("#working")).to_be_hidden()
    keys.press("j")
    keys.press("Enter")
    keys.press("Backspace")  # the caret is after the marked word
    keys.type("3")
    server.stop()
    keys.press("Enter")
    expect(page.locator("#notice")).to_contain_text("That was not saved")
    serve(port=server.base_url.port)
    page.reload()
    expect(wrong.locator("textarea")).to_have_value("😀مەن 3 كىتاب<b>")
    for key in "j", "e", "Enter":
        keys.press(key)
    expect(wrong.locator(".badge")).to_have_text("match")
    for key, verdict in ("j", "conflict"), ("a", "match"), ("u", "conflict"), ("1", "match"):
        keys.press(key)
        expect(negated.locator(".badge")).to_have_text(verdict)
    keys.press("d")
    with page.expect_download() as download:
        keys.press("Enter")
    assert download.value.suggested_filename == "a.csv"
    assert Path(download.value.path()).read_bytes() == CSV.replace("5", "3").encode()
    page.goto(server.url)
    page.locator("#reviews button").click()
    page.locator("#deleting [value=yes]").click()
    expect(page.locator("#kept")).to_be_hidden()


def test_a_long_review_is_drawn_a_page_at_a_time(page, client):
    page.goto(client.url)
    start(page, CSV + "".join(f"书 {number},كىتاب {number}\n" for number in range(100, 170)))
    expect(page.locator("#place")).to_have_text("Rows 1 to 50 of 73")
    page.keyboard.press("n")
    expect(page.locator("#rows .row")).to_have_count(23)
    page.select_option("#order", "file")
    expect(page.locator("#rows .row").first).to_have_attribute("data-number", "1")
    page.select_option("#check", "quantity")
    expect(page.locator("#rows .row")).to_have_count(1)
    page.reload()
    expect(page.locator(f"#rows {QUANTITY}")).to_have_text(["3", "5"])


def test_two_dropped_texts_are_aligned_under_a_glossary(page, client):
    files = {
        "ug.txt": "ئۇ ئۆي كەلدى.\nمۈشۈك چوڭ.",
        "zh.txt": "他来家。猫大。",
        "glossary.csv": "zh,ug\n猫,ئاسلان",
    }
    page.goto(f"{client.url}/#tab=compare")
    expect(page.locator("#compare")).to_be_visible()
    dropped = page.evaluate_handle("new DataTransfer()")
    for file in files.items():
        dropped.evaluate("(all, [name, text]) => all.items.add(new File([text], name))", list(file))
    page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    page.click("#begin")
    expect(page.locator("#rows .name")).to_have_text(["1 ↔ 2", "1 ↔ 1"])
    expect(page.locator("#rows .check")).to_have_text(["glossary"])


def test_search_and_compare_in_uyghur_with_a_token(page, serve, memory):
    page.goto(serve(memory, token=TOKEN).url)
    with page.expect_navigation():
        page.select_option("#language", "ug")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    page.click("#tab-search")
    page.fill("#token", TOKEN)
    page.keyboard.press("Enter")
    page.fill("#query", "我 5 书")
    page.press("#query", "Enter")
    expect(page.locator("#hits .row").first.locator(QUANTITY)).to_have_text(["3", "5"])
    page.click("#tab-compare")
    page.fill("[name=zh]", "猫不大")
    page.fill("[name=ug]", "مۈشۈك چوڭ")
    page.keyboard.press("Enter")
    expect(page.locator("#comparison .badge")).to_have_text(catalogue("ug")["conflict"])
    assert page.evaluate("document.fonts.ready.then(all => [...all].map(font => font.status))") == ["loaded"]


def test_the_openapi_page_draws(page, client):
    page.goto(f"{client.url}/docs")
    expect(page.locator("[data-path='/rerank']")).to_be_visible()


@pytest.mark.parametrize("lang", ["zh", "ug"])
def test_every_string_is_translated(lang):
    folder = Path(pages.__file__).with_name("page")
    scripts = "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.js"))
    html = (folder / "index.html").read_text(encoding="utf-8")
    used = {*re.findall(r'\bt\("([^"]+)"', scripts), *re.findall(r" data-t>([^<\n]+)", html)}
    used |= {*re.findall(r'aria-label="([^"]+)"', html), *re.findall(r'placeholder="([A-Z][^"]+)"', html)}
    own = catalogue(lang, "review")
    assert used - catalogue(lang).keys() <= own.keys() <= used
    assert all(set(re.findall(r"{\w+}", text)) == set(re.findall(r"{\w+}", own[text])) for text in own)

"""The report, in a real browser."""

import os
import shutil

import pytest

import keysift

pytestmark = pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")

MARKUP = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'><!--"
FLAGS = """headless disable-gpu disable-quic no-first-run disable-background-networking
    disable-component-update disable-sync"""
DOCUMENTS = [
    {"id": "first", "text": "😀 Oil spills hurt the coast.", "keyphrases": ["oil spill", "coast"]},
    {"id": MARKUP, "text": f"A tanker {MARKUP} $data sank.", "keyphrases": ["tanker", MARKUP]},
    *({"id": f"n{n}", "text": f"Wheat harvest {n}.", "keyphrases": ["wheat"]} for n in range(118)),
]


@pytest.fixture(scope="module")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver")
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("needs chromium and chromedriver on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*FLAGS.split(), *(["no-sandbox"] if as_root else [])]:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    best = {record["id"]: ["wheat"] for record in DOCUMENTS} | {"first": ["oil spill", "hurt"]}
    runs = {"best": best, MARKUP: {"first": ["coast"], MARKUP: [MARKUP]}}
    keysift.compare(DOCUMENTS, {"another": lambda text: ["x", "wheat"]}, runs, report=path)
    return path


@pytest.fixture
def page(browser, report):
    browser.set_window_size(1200, 900)
    browser.get(report.as_uri())
    yield browser
    assert browser.get_log("browser") == []


def find(page, selector):
    return page.find_elements("css selector", selector)


def texts(page, selector):
    return [node.get_attribute("textContent") for node in find(page, selector)]


def test_shows_the_verdict_and_every_chart_and_fetches_nothing(page):
    assert texts(page, ".verdict")[0].startswith("best wins on MAP")
    for selector in (".bars .bar", ".causes .track", ".precision polyline", ".recall polyline"):
        assert len(find(page, selector)) == 3
    assert len(find(page, ".speed circle")) == 1
    assert page.execute_script("return performance.getEntriesByType('resource')") == []


def test_sorting(page):
    assert texts(page, "td:first-child") == ["best", "another", MARKUP]
    find(page, "th")[1].click()
    assert texts(page, "td:first-child") == [MARKUP, "another", "best"]
    find(page, "th")[0].click()
    find(page, "th")[0].click()
    assert texts(page, "td:first-child") == ["best", "another", MARKUP]


def test_highlights_follow_the_system(page):
    marks = [texts(page, f".text .{kind}") for kind in ("hit", "missed", "wrong")]
    assert marks == [["Oil spills"], ["coast"], ["hurt"]]
    find(page, ".system-tabs button")[2].click()
    assert texts(page, ".text .hit") == ["coast"]
    assert texts(page, ".gold li") == ["oil spill never a candidate", "coast hit at rank 1"]


def test_markup_in_a_document_stays_text(page):
    find(page, ".documents button")[1].click()
    assert texts(page, ".document-id") == [MARKUP]
    assert texts(page, ".text") == [DOCUMENTS[1]["text"]]
    assert page.execute_script("return window.ran") is None
    assert find(page, "img") == []


def test_documents_are_paged_searched_and_ordered(page):
    assert len(find(page, ".documents li")) == 50
    find(page, ".next")[0].click()
    assert texts(page, ".range") == ["51–100 of 120"]
    find(page, ".order option")[1].click()
    assert texts(page, ".documents span")[:2] == [MARKUP, "first"]
    find(page, "input")[0].send_keys("HARVEST 117")
    assert texts(page, ".documents span") == ["n117"]


def test_a_narrow_screen_does_not_scroll_sideways(page):
    size = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    width = page.execute_script("return document.documentElement.scrollWidth")
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert width <= 360

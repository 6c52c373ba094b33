"""The three users' journeys, in a real browser."""

import shutil

import pytest
import rispy
from playwright.sync_api import expect, sync_playwright

from tests.support import library
from tests.support.command import genonym, rows
from tests.support.web import serving

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    assert chromium, "install Chromium; `make test` does that with apt"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    genonym("run", library.write_library(folder), cwd=folder)
    with serving(folder / "genonym.db", folder) as client:
        yield str(client.base_url).rstrip("/")


@pytest.fixture
def page(browser, site):
    """Fails on any error in the page, and on any request to another host."""
    page, faults = browser.new_page(base_url=site), []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(site) or faults.append(request.url))
    yield page
    page.close()
    assert not faults


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("link", name=label).click()
    return started.value.path().read_text()


def test_curator_reviews_by_keyboard_and_exports(page):
    page.goto("/#/review")
    queue = page.locator(".queue > li")
    expect(queue).to_have_count(3)
    first = queue.first.locator(".new-name").inner_text()
    page.keyboard.press("n")
    expect(queue.first.get_by_label("Reason")).to_be_focused()
    page.keyboard.type("seen in our lab\n")
    page.keyboard.type("aaur")
    expect(page.locator(".queue .badge")).to_have_text(["accepted", "rejected"])
    (row,) = rows(download(page, "Export accepted"))
    assert (row["new_name"], row["reason"]) == (first, "seen in our lab")
    page.reload()
    expect(queue).to_have_count(1)


def test_researcher_finds_the_articles_of_a_gene_with_an_ambiguous_name(page):
    page.goto("/")
    page.get_by_label("Gene name").fill("AR")
    expect(page.get_by_role("option").first).to_contain_text("androgen receptor")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("“AR” is ambiguous")
    page.get_by_role("link", name="AKR1B1").click()
    expect(page.locator(".article mark")).to_have_text(["Aldose reductase", "AR"])
    expect(page.locator(".article a")).to_have_attribute("href", f"https://pubmed.ncbi.nlm.nih.gov/{library.LENS}/")
    expect(page.locator(".chart circle")).to_have_count(2)
    expect(page.locator("pre")).to_contain_text('"AKR1B1"[tiab]')
    assert [entry["accession_number"] for entry in rispy.loads(download(page, "Download RIS"))] == [library.LENS]
    page.get_by_role("button", name="No", exact=True).click()
    expect(page.locator(".article")).to_contain_text("Marked as not about it")


def test_text_miner_annotates_a_text_and_reads_the_reasons(page):
    page.goto("/#/annotate")
    page.get_by_label("Text").fill("🧬 <b>Patients</b> lost PTEN, and amphiregulin (AR) rose.")
    page.get_by_role("button", name="Annotate").click()
    expect(page.locator("button.mention")).to_have_text(["PTEN", "amphiregulin", "AR"])
    expect(page.locator(".text")).to_contain_text("🧬 <b>Patients</b> lost PTEN")
    page.locator("button.mention").last.click()
    expect(page.locator("aside")).to_contain_text("AREG amphiregulin")
    expect(page.locator("aside")).to_contain_text("The text defines AR")


@pytest.mark.parametrize("address", ["gene/3845", "search/<img src=x>"])
def test_markup_in_titles_and_queries_stays_text(page, address):
    page.goto(f"/#/{address}")
    expect(page.locator("main")).to_contain_text("<img src=x>")
    assert not page.locator("main img, main script").count() and "hacked" not in page.title()


@pytest.mark.parametrize("address", ["", "gene/367", "search/p62", "review", "annotate", "api"])
def test_no_page_is_wider_than_a_phone(page, address):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"/#/{address}")
    expect(page.get_by_role("heading", level=1)).not_to_have_text("That did not work")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

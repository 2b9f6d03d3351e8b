"""The built site, in headless Chromium. `make test-site` builds it first."""

import re
import shutil
from html import unescape
from urllib.parse import unquote, urlsplit

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

from wacbench.cards.methods import method_names
from wacbench.cards.papers import bundled_papers
from wacbench.datasets.card import dataset_names
from wacbench.locations import project_root

SITE = project_root() / "site"
KINDS_OF_PAGE = [
    *("index", "leaderboard", "methods", "methods/dec", "datasets/hhar", "papers/paper"),
    *("api", "docs/running", "results/reference/claims"),
]
SHOWN = ".ranking:visible"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


def opened(browser, name, **options):
    """From the files, without a server. Nothing may come from elsewhere, and no script may fail."""
    page, faults = browser.new_page(offline=True, **options), []
    page.on("pageerror", faults.append)
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.goto((SITE / f"{name}.html").as_uri())
    assert faults == []
    return page


def column(page, number):
    return page.locator(f"{SHOWN} tbody td:nth-child({number})").all_inner_texts()


def test_every_method_data_set_and_paper_has_a_page():
    named = {"methods": method_names(), "datasets": dataset_names(), "papers": bundled_papers()}
    for folder, names in named.items():
        assert {page.stem for page in (SITE / folder).glob("*.html")} == set(names)


def test_every_link_leads_to_a_file_and_a_place_in_it():
    texts = {page: page.read_text("utf-8") for page in SITE.rglob("*.html")}
    places = {page: set(re.findall(r' id="([^"]+)"', text)) for page, text in texts.items()}
    broken = []
    for page, text in texts.items():
        for tag, address in set(re.findall(r'<(\w+)[^>]* (?:href|src)="([^"]+)"', text)):
            link = urlsplit(unescape(address))
            if link.scheme or link.netloc:
                is_sound = tag == "a"
            else:
                target = (page.parent / unquote(link.path)).resolve() if link.path else page
                is_sound = target.is_file() and link.fragment in {"", *places.get(target, ())}
            if not is_sound:
                broken.append((page.name, address))
    assert broken == []


def test_the_filters_show_one_ranking_with_the_references_figures(browser):
    page = opened(browser, "leaderboard")
    board = pd.read_csv(project_root() / "results/reference/leaderboard.csv").dropna(subset="place")

    def shows(track, scope):
        rows = board[(board["track"] == track) & (board["scope"] == scope)]
        return len(rows) > 1 and column(page, 3) == [f"{rank:.2f}" for rank in rows["mean_rank"]]

    assert shows("raw", "test")
    page.select_option("[name=kind]", "shapes")
    assert shows("raw", "test shapes")
    page.select_option("[name=tier]", "development")
    assert shows("raw", "development shapes")
    page.select_option("[name=track]", "pretrained")
    assert (page.locator(SHOWN).count(), page.is_visible("#no-ranking")) == (0, True)
    page.select_option("[name=tier]", "all")
    page.select_option("[name=kind]", "all")
    assert shows("pretrained", "all")


def test_a_click_sorts_by_number_or_by_name_and_a_second_reverses(browser):
    page = opened(browser, "leaderboard")
    for reverse in (False, True):
        page.click(f"{SHOWN} th:has-text('Seconds')")
        seconds = list(map(float, column(page, 9)))
        assert seconds == sorted(seconds, reverse=reverse) != sorted(seconds, reverse=not reverse)
    page.click(f"{SHOWN} th:has-text('Method')")
    initials = [name[0].lower() for name in column(page, 2)]
    assert initials == sorted(initials)


def test_a_figure_leads_to_its_seeds_settings_commit_and_command(browser):
    page = opened(browser, "datasets/hhar")
    page.locator("a[href='../methods/ae-gmm.html#hhar-paper']").first.click()
    runs = page.locator("details[open]")
    assert "--budget paper --datasets hhar --methods ae-gmm" in runs.inner_text()
    assert "em_start=" in runs.inner_text()
    assert runs.locator("tbody td:first-child").all_inner_texts() == list(map(str, range(10)))
    assert re.fullmatch("[0-9a-f]{12}", runs.locator("tbody code").first.inner_text())


@pytest.mark.parametrize("name", KINDS_OF_PAGE)
def test_no_page_is_wider_than_a_phone(browser, name):
    page = opened(browser, name, viewport={"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

"""Every web page fits a phone, in a real browser."""

import re

import pytest

import resources
from desktop.sheets.roster.exports import export_roster
from desktop.sheets.roster.printout import RosterStyle
from rulesets.army.model.roster import Roster, Squad
from rulesets.audience import OWNER
from rulesets.language import use_language
from tests.browser import PHONE
from tests.rosters import FEUDAL

EXAMPLES = resources.FOLDER / "examples"
FILES = (
    "feudal.roster.yaml",
    "midgard.roster.yaml",
    "club.ruleset.yaml",
    "elements.battle.yaml",
    "midgard.battle.yaml",
    "saltmarch.rosz",
)


@pytest.fixture
def page_of(heerbann, tmp_path):
    def export(name, language="en"):
        target = tmp_path / f"{language} {name}.html"
        use_language(language)
        outcome = heerbann("export", EXAMPLES / name, "-o", target)
        assert outcome.status == 0, outcome.err
        return target.read_text("utf-8")

    return export


def army_page(*squads, **style):
    roster = Roster(ruleset="feudal", squads=squads)
    return export_roster(roster, FEUDAL, ".html", RosterStyle(**style), OWNER).decode()


def test_no_page_scrolls_sideways(browser, page_of):
    pages = {f"{name} {code}": page_of(name, code) for code in ("en", "de") for name in FILES}
    assert 'lang="de"' in pages["club.ruleset.yaml de"]
    pages["long name"] = army_page(Squad(unit="knight", name="W" * 200, count=9), appendix=True)
    pages["control"] = '<div style="overflow-x: auto"><p style="width: 400px">Wide</p></div>'
    assert browser.too_wide(pages, (PHONE, 760)) == [["control", PHONE, "Wide"]]


def test_the_army_book_has_contents_that_lead_to_every_heading(page_of):
    page = page_of("club.ruleset.yaml")
    links = re.findall(r'<a href="#([\w-]+)">(?:<b>)?([^<]+)', page)
    assert links == re.findall(r'<h\d id="([\w-]+)">([^<]+)', page)
    assert {"Humans", "Ladder", "Gear"} <= {title for _target, title in links}


def test_the_army_page_explains_gear_with_the_squad():
    page = army_page(Squad(unit="soldier", count=20, gear=["spear"]))
    (card,) = re.findall("<article.*?</article>", page, re.DOTALL)
    assert "Keeps an attacker at a distance." in card
    assert "20 Soldiers · 11 per model" in card

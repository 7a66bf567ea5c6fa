import csv
import html
import io
import re

import pytest
from pypdf import PdfReader

from desktop.army.files import HANDLER
from desktop.sheets.markup import markdown_table, markdown_text
from desktop.sheets.roster.exports import export_roster
from desktop.sheets.roster.printout import RosterStyle
from rulesets.army.exchange.share_code import read_code
from rulesets.army.model.roster import Roster, dump_roster, load_roster
from rulesets.audience import OWNER, PUBLIC
from rulesets.files.source import read_source
from rulesets.games.library import priced, ruleset_for
from tests.awkward import NAMES
from tests.rosters import EXAMPLE

SQUADS = [{"unit": "emperor", "gear": "sword"}, {"unit": "soldier", "count": 80}]
PLAIN = Roster(name="Host", ruleset="feudal", squads=SQUADS)
AWKWARD = Roster(ruleset="feudal", squads=[{"unit": "soldier", "name": name} for name in NAMES])


def exported(roster, ending, opponent=False, **style):
    ruleset, audience = ruleset_for(roster.ruleset), PUBLIC if opponent else OWNER
    data = export_roster(roster, ruleset, ending, RosterStyle(**style), audience)
    if ending == ".pdf":
        return "".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)
    return data.decode()


def with_secrets(*items):
    emperor, soldiers = PLAIN.squads
    emperor = emperor.but(gear=("sword", *items), secret=items, notes="Feint left")
    return priced(PLAIN.but(notes="Ambush", squads=(emperor, soldiers)))


@pytest.mark.parametrize(
    ("ending", "layout"),
    [(ending, "full") for ending in HANDLER.exports]
    + [(".pdf", layout) for layout in ("muster", "cards", "reference")],
)
def test_the_opponent_cannot_tell_whether_there_are_secrets(ending, layout):
    style = {"layout": layout, "appendix": True}
    roster = with_secrets("amulet_of_life", "plate_trousers")
    shown = exported(roster, ending, opponent=True, **style)
    assert shown == exported(PLAIN, ending, opponent=True, **style)
    whole = exported(roster, ending, **style)
    assert "Amulet of life" in whole or read_code(whole) == roster


@pytest.mark.parametrize("ending", [".pdf", ".html", ".md", ".txt", ".csv", ".bbcode"])
@pytest.mark.parametrize(
    "roster", [with_secrets("amulet"), with_secrets("amulet_of_life").but(points_limit=910)]
)
def test_a_secret_that_breaks_a_rule_is_not_named_and_not_called_legal(ending, roster):
    shown = exported(roster, ending, opponent=True)
    assert "Not legal" in shown
    assert "amulet" not in shown.lower()


def test_the_web_page_is_self_contained_and_names_stay_text():
    page = exported(AWKWARD.but(name=NAMES[1]), ".html", appendix=True)
    assert not re.search(r"<script|<link|src=|href=|url\(|<b>Orcs", page)
    assert 'name="viewport"' in page
    assert [html.unescape(name) for name in re.findall("<header><h3>(.*?)</h3>", page)] == NAMES


def test_markdown_shows_names_as_they_are(application):
    from PySide6.QtGui import QTextDocument

    document = QTextDocument()
    document.setMarkdown(exported(AWKWARD, ".md"))
    assert all(name in document.toPlainText() for name in NAMES)
    for text in ("1. Kompanie", "- x", "`a` _b_ ~~c~~ \\d", "![a](b.png)", "&amp;", "# a #"):
        document.setMarkdown(markdown_text(text))
        assert document.toPlainText() == text


def test_markdown_escapes_a_number_only_where_it_would_begin_a_list():
    assert markdown_text("Round 1. Rolled (5, 66) in 2.") == "Round 1. Rolled (5, 66) in 2."
    assert markdown_text("66) Guard") == r"66\) Guard"
    assert markdown_table(["1. Corps"], []).startswith("| 1. Corps |")


def test_no_name_becomes_a_forum_tag():
    post = exported(AWKWARD, ".bbcode")
    assert "[b]x[/b]" not in post
    assert all(name in post.replace("\u2060", "") for name in NAMES)


@pytest.mark.parametrize("ending", [".txt", ".csv", ".code"])
def test_export_and_import_on_the_command_line(heerbann, tmp_path, ending):
    source, sent, back = (tmp_path / n for n in ("a.roster.yaml", f"a{ending}", "b.roster.yaml"))
    source.write_bytes(dump_roster(AWKWARD))
    assert heerbann("export", source, "-o", sent, "--secrets").status == 0
    assert heerbann("import", sent, "-o", back).status == 0
    assert load_roster(read_source(back)) == AWKWARD


def test_options_of_the_command_line(heerbann, tmp_path):
    source, out = tmp_path / "a.roster.yaml", tmp_path / "a.pdf"
    source.write_bytes(dump_roster(with_secrets("relic")))
    wrong = heerbann("export", source, "-o", out, "--layout", "poster")
    assert (wrong.status, out.exists()) == (2, False)
    assert "full, muster, cards, reference" in wrong.err
    options = ("--layout", "Cards", "--paper", "letter", "--columns", 1, "--ink-saving")
    assert heerbann("export", source, "-o", out, *options, "--opponent").status == 0
    text = PdfReader(out).pages[0].extract_text()
    assert "□" in text
    assert "Relic" not in text


def test_import_says_what_it_did_not_understand(heerbann, tmp_path):
    table, out = tmp_path / "heer.csv", tmp_path / "heer.roster.yaml"
    table.write_bytes("Heer;\n;\nEinheit;Anzahl\nGroßbürger;8\nSoldten;80\n".encode("cp1252"))
    outcome = heerbann("import", table, "-o", out)
    assert outcome.status == 1
    assert "Line 5: There is no unit “Soldten” in the catalogue. Did you mean Sold" in outcome.out
    assert [squad.unit for squad in load_roster(read_source(out)).squads] == ["burgher", "soldten"]


def test_home_brew_travels_in_a_share_code(heerbann, tmp_path):
    club, typed = tmp_path / "club.ruleset.yaml", tmp_path / "list.txt"
    club.write_text(
        "format: heerbann-ruleset/1\nid: c\nextends: feudal\nunits: {ogre: {points: 7}}"
    )
    typed.write_text("3 Ogres")
    mine, code, theirs = (tmp_path / name for name in ("a.roster.yaml", "a.code", "b.roster.yaml"))
    assert heerbann("import", typed, "-o", mine, "--ruleset", club).status == 0
    assert heerbann("export", mine, "-o", code).status == 0
    club.unlink()
    assert "3 models, 21 points" in heerbann("import", code, "-o", theirs).out


def test_compare_on_the_command_line(heerbann, tmp_path):
    (tmp_path / "a.yaml").write_bytes(dump_roster(PLAIN))
    (tmp_path / "b.yaml").write_bytes(dump_roster(with_secrets("relic")))
    outcome = heerbann("compare", tmp_path / "a.yaml", tmp_path / "b.yaml")
    assert (outcome.status, "gains Relic" in outcome.out, "(+8)" in outcome.out) == (0, True, True)
    assert outcome.out.splitlines()[-1] == "Owner's copy, with secrets"
    plain, armed = (
        heerbann("compare", tmp_path / "a.yaml", tmp_path / name, "--opponent").out
        for name in ("a.yaml", "b.yaml")
    )
    assert plain == armed


@pytest.mark.parametrize("ending", HANDLER.exports)
def test_the_opponent_is_told_that_points_may_be_left_out(ending):
    shown = exported(with_secrets("relic"), ending, opponent=True)
    assert "with their points" in (read_code(shown).notes if ending == ".code" else shown)


def test_text_and_csv_mark_house_values():
    roster = Roster(ruleset="feudal", squads=[{"unit": "knight", "gear": "lance"}])
    assert "House values: Knight (Values), Lance" in exported(roster, ".txt")
    (row,) = csv.DictReader(io.StringIO(exported(roster, ".csv")))
    assert row["House values"] == "Values, Lance"


def test_a_long_appendix_reads_in_order_across_pages():
    host = load_roster(read_source(EXAMPLE))
    text = exported(host, ".pdf", columns=2, paper="letter", appendix=True)
    titles = ["Melee weapons", "Shields", "Cuirasses", "Mounts", "Formations"]
    assert sorted(titles, key=text.rindex) == titles


def test_the_card_of_a_hero_says_what_the_gear_does():
    party = Roster(ruleset="midgard", squads=[{"unit": "warrior", "gear": "longsword"}])
    text = str(ruleset_for("midgard").gear["longsword"].text)
    assert text in " ".join(exported(party, ".pdf", layout="cards").split())


def test_an_unknown_unit_is_not_listed_as_free():
    roster = Roster(ruleset="feudal", squads=[{"unit": "dragon"}])
    assert "<b>– pts</b>" in exported(roster, ".html")


def test_an_option_that_a_format_would_ignore_is_refused(heerbann, tmp_path):
    out = tmp_path / "host.html"
    assert heerbann("export", EXAMPLE, "-o", out, "--layout", "cards").status == 2
    assert not out.exists()
    assert heerbann("export", EXAMPLE, "-o", out, "--appendix", "--opponent").status == 0

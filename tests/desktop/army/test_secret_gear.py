"""Secret gear in rosters: stray entries, spreadsheets, the whole army's verdict and the marks."""

import json
from pathlib import Path

import pytest
from pypdf import PdfReader

from desktop.army.files import HANDLER, games_for
from rulesets.army.checking.review import review
from rulesets.army.exchange.reading import read_roster
from rulesets.army.exchange.share_code import read_code
from rulesets.army.model import edits
from rulesets.army.model.roster import Roster, load_roster
from rulesets.army.planning.filling import fill
from rulesets.army.planning.plans import NoLegalArmy
from rulesets.army.planning.repair import repair
from rulesets.files.source import read_source
from rulesets.games.library import ruleset_for
from rulesets.progress import unwatched
from tests.rosters import EXAMPLE

FILES = Path(__file__).parents[2] / "secrets"
FEUDAL = ruleset_for("feudal")
IMPORTABLE = (".txt", ".csv", ".code")
MARK = "Owner's copy, with secrets"


def read(path):
    return load_roster(read_source(path))


TYPO, OVER = read(FILES / "typo.roster.yaml"), read(FILES / "over-limit.roster.yaml")


def exported(roster, ending, **options):
    return HANDLER.export(roster, ending, options, unwatched).decode()


def imported(text):
    return read_roster(text, games_for("feudal"))


def test_a_stray_secret_is_a_problem_with_a_suggestion(heerbann):
    outcome = heerbann("check", FILES / "typo.roster.yaml")
    assert outcome.status == 1
    assert "“leather_cuirras” is none of its gear. Did you mean Leather cuirass" in outcome.out
    (problem,) = review(TYPO, FEUDAL).problems
    mended = [fix.apply(TYPO) for fix in problem.fixes]
    everything = ("spear", "leather_cuirass")
    assert [each.squads[1].secret for each in mended] == [("leather_cuirass",), (), everything]
    assert all(review(each, FEUDAL).legal for each in mended)
    assert repair(TYPO, FEUDAL).roster.squads[1].secret == everything


@pytest.mark.parametrize("ending", [e for e in HANDLER.exports if e != ".pdf"])
def test_a_stray_secret_hides_all_of_the_squads_gear(ending):
    sent = exported(TYPO, ending, opponent=True)
    shown = repr(read_code(sent)) if ending == ".code" else sent
    assert "cuir" not in shown.lower() and "spear" not in shown.lower()


def test_a_stray_secret_is_not_lost_on_the_way():
    assert edits.with_gear(TYPO.squads[1], ["leather_cuirass"]).secret_gear == ("leather_cuirass",)
    for ending in IMPORTABLE:
        back = imported(exported(TYPO, ending, secrets=True)).roster
        (soldiers,) = (squad for squad in back.squads if squad.unit == "soldier")
        assert soldiers.secret_gear == ("spear", "leather_cuirass")


def test_a_stray_secret_outlasts_a_tick_and_is_mended_in_the_window(user):
    workspace = user.open(FILES / "typo.roster.yaml")
    workspace.problems.located.emit(workspace.review.problems[0].where)
    workspace.gear.model.toggle_secret("spear")
    assert user.value.squads[1].secret == ("spear", "leather_cuirras")
    user.click("Keep Leather cuirass Secret")
    assert user.value.squads[1].secret == ("spear", "leather_cuirass")


def test_yes_in_the_secret_column(heerbann, tmp_path):
    out = tmp_path / "a.roster.yaml"
    assert heerbann("import", FILES / "secret-yes.csv", "-o", out).status == 0
    assert [(s.gear, s.secret) for s in read(out).squads] == [((), ()), (("spear",), ("spear",))]


@pytest.mark.parametrize(
    ("cells", "secret"),
    [
        (["x", "X", " Ja ", "TRUE", "WAHR", "1", "✓", "Spear and Helmet"], ("spear", "helmet")),
        (["", "no", "Nein", "FALSE", "FALSCH", "0", "-"], ()),
        (["Helmet", "Eisenhut"], ("helmet",)),
    ],
)
def test_what_people_write_under_secret(cells, secret):
    for cell in cells:
        arrival = imported(f"Unit;Count;Gear;Secret\nSoldier;80;Spear, Helmet;{cell}\n")
        (squad,) = arrival.roster.squads
        assert (squad.gear, squad.secret, arrival.doubts) == (("spear", "helmet"), secret, [])


def test_a_misspelt_secret_in_a_spreadsheet_is_doubted_and_hides_the_gear():
    arrival = imported("Unit;Count;Gear;Secret\nSoldier;80;Spear, Helmet;Helmte\n")
    assert [doubt.meant for doubt in arrival.doubts] == ["Iron helmet"]
    assert arrival.roster.squads[0].secret_gear == ("spear", "helmet")


@pytest.mark.parametrize("ending", IMPORTABLE)
def test_the_whole_armys_verdict_arrives_and_is_saved(heerbann, tmp_path, ending):
    sent, back = tmp_path / f"sent{ending}", tmp_path / "back.roster.yaml"
    heerbann("export", FILES / "over-limit.roster.yaml", "-o", sent, "--opponent")
    assert heerbann("import", sent, "-o", back).status == 0
    checked = heerbann("check", back, "--json")
    assert (checked.status, json.loads(checked.out)["legal"]) == (1, False)
    assert "spear" not in back.read_text().lower()
    for options in ({"opponent": True}, {"secrets": True}):
        assert not review(imported(exported(read(back), ending, **options)).roster, FEUDAL).legal


def test_the_verdict_holds_until_the_list_is_edited():
    text = exported(OVER, ".txt", opponent=True)
    arrived = imported(text).roster
    assert not review(arrived.but(name="Theirs", notes="Beware"), FEUDAL).legal
    assert review(edits.change_squads(arrived, [0], count=87), FEUDAL).legal
    assert review(imported(text.replace("88x", "87x")).roster, FEUDAL).legal
    assert review(review(arrived, FEUDAL).problems[0].fixes[0].apply(arrived), FEUDAL).legal
    for plan in (repair, fill):
        with pytest.raises(NoLegalArmy, match="only its owner"):
            plan(arrived, FEUDAL)


def test_the_checksum_stays_the_same_since_saved_files_hold_it():
    verdict = imported(exported(OVER, ".code")).roster.whole_army
    assert verdict.checksum == "ad1677d8"


@pytest.mark.parametrize("ending", IMPORTABLE)
def test_an_army_that_is_legal_only_with_its_secrets_arrives_as_legal(tmp_path, ending):
    (path := tmp_path / "club.ruleset.yaml").write_text(
        "format: heerbann-ruleset/1\nid: club\nunits: {lord: {points: 6}, man: {points: 4}}\n"
        "gear: {bow: {points: 3}}\nlimits: [{units: [lord], max_share: 50%}]\n"
    )
    club = ruleset_for(path)
    squads = ["lord", {"unit": "man", "gear": "bow", "secret": "bow"}]
    roster = Roster(ruleset="club", squads=squads).but(ruleset=path)
    arrived = read_roster(exported(roster, ending, opponent=True), {path: club}).roster
    assert review(arrived, club).legal
    assert not review(arrived.but(whole_army=None), club).legal


@pytest.mark.parametrize("ending", IMPORTABLE)
def test_it_does_not_tell_how_many_secrets_break_rules(ending):
    worse = edits.change_squads(OVER, [0], gear=("amulet", "sword"), secret=("amulet", "sword"))
    assert len(review(worse, FEUDAL).problems) > len(review(OVER, FEUDAL).problems)
    assert exported(worse, ending, opponent=True) == exported(OVER, ending, opponent=True)


@pytest.mark.parametrize("ending", [".code", ".bbcode"])
def test_what_is_for_sending_is_the_opponents_version(heerbann, tmp_path, ending):
    out = tmp_path / f"host{ending}"

    def shown(*options):
        assert heerbann("export", EXAMPLE, "-o", out, *options).status == 0
        text = out.read_text("utf-8")
        return (repr(read_code(text)) if ending == ".code" else text).lower()

    assert "relic" in shown("--secrets")
    assert "relic" not in shown() == shown("--opponent")
    assert heerbann("export", EXAMPLE, "-o", out, "--secrets", "--opponent").status == 2


@pytest.mark.parametrize("ending", [".html", ".md", ".txt", ".csv", ".bbcode"])
def test_a_copy_with_secrets_says_so(ending):
    said = MARK.partition("s copy")[2]
    assert said in exported(OVER, ending, secrets=True)
    assert said not in exported(OVER, ending, opponent=True)
    assert said not in exported(OVER.but(squads=OVER.squads[:1]), ending, secrets=True)


def test_a_players_own_sheet_is_whole_and_says_so_on_every_page(heerbann, tmp_path):
    heerbann("export", EXAMPLE, "-o", out := tmp_path / "host.pdf")
    pages = ["".join(page.extract_text().lower().split()) for page in PdfReader(out).pages]
    assert len(pages) > 1 and all("withsecrets" in page for page in pages)
    assert "relic" in "".join(pages)

import textwrap
from pathlib import Path

import pytest

from rulesets.army.exchange import share_code
from rulesets.army.exchange.reading import read_roster
from rulesets.army.exchange.share_code import PREFIX, read_code, write_code
from rulesets.army.model.roster import Roster, load_roster
from rulesets.army.model.ruleset_choice import CarriedRuleset
from rulesets.files.source import read_source
from rulesets.games.library import ruleset_for
from rulesets.problems import Refusal
from tests.rosters import EXAMPLE

HOST = load_roster(read_source(EXAMPLE))
CODE = write_code(HOST)


def pasted(text):
    return read_roster(text, {"feudal": ruleset_for("feudal")}).roster


def test_the_largest_army_fits_in_a_chat_message():
    assert len(CODE) < 1200
    assert CODE.replace("-", "").isalnum()


@pytest.mark.parametrize("quote", ["", "> ", ">> > ", "| ", "Anna> ", "&gt; ", "\u200b"])
@pytest.mark.parametrize("width", [7, 72])
def test_a_code_survives_wrapping_and_quoting(quote, width):
    wrapped = "\r\n".join(quote + line for line in textwrap.wrap(CODE, width))
    assert pasted(f"On Monday, Anna wrote:\n{wrapped}\n\nSee you at 8!") == HOST


def test_a_code_survives_backticks_and_small_letters():
    assert pasted(f"my list: `{CODE.lower()}`.") == HOST


def test_every_cut_code_says_that_it_is_incomplete():
    cuts = [CODE[:end] for end in range(len(PREFIX) - 1, len(CODE), 7)]
    for cut in (*cuts, CODE[:-1], CODE[30:], CODE[:-20] + "\n\nGreetings from Anna and Bernd"):
        with pytest.raises(Refusal, match="incomplete"):
            pasted(cut)


def test_a_changed_letter_is_noticed():
    for at in range(len(PREFIX), len(CODE) - 1, 11):
        with pytest.raises(Refusal, match="share code"):
            read_code(CODE[:at] + ("A" if CODE[at] != "A" else "B") + CODE[at + 1 :])


def test_a_code_of_the_first_version_stays_readable():
    roster = read_code(
        "HEERBANN1-AAAAAIVRRTJI4I3ENZ4CFUEFBDB5GUSLKMJHGYCWEAWCRTWPJHEUYLMC3NRWCUGLAUAA"
    )
    assert (roster.name, roster.models) == ("Wache", 80)


def test_a_newer_code_asks_for_an_update():
    with pytest.raises(Refusal, match="newer version"):
        read_code(CODE.replace("1-", "2-", 1))


def test_a_code_is_refused_past_the_limit(monkeypatch):
    monkeypatch.setattr(share_code, "dump_roster", lambda roster: b" " * 10_000_001)
    with pytest.raises(Refusal, match="limit of 10 MB"):
        read_code(write_code(HOST))


def test_nothing_pasted_makes_us_read_a_file(tmp_path):
    club = tmp_path / "club.ruleset.yaml"
    club.write_text("format: heerbann-ruleset/1\nid: club\nextends: feudal\n")
    carried = CarriedRuleset.of({"format": "heerbann-ruleset/1", "id": "x", "extends": str(club)})
    for text in (
        write_code(Roster(ruleset=Path(club))),
        write_code(Roster(ruleset=carried)),
        f"format: heerbann-roster/1\nruleset: {club}\n",
    ):
        with pytest.raises(Refusal, match="may not refer to a file"):
            ruleset_for(pasted(text).ruleset)
    assert pasted(f"Game: {club}\n1x Emperor").ruleset == "feudal"

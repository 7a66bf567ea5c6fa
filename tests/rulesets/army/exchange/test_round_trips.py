import pytest
from hypothesis import given

from rulesets.army.checking.review import review
from rulesets.army.exchange.reading import read_roster
from rulesets.army.exchange.share_code import write_code
from rulesets.army.exchange.spreadsheet import write_csv
from rulesets.army.exchange.text import write_text
from rulesets.army.grouping import section_keys, section_of
from rulesets.army.model.roster import Roster, Squad, dump_roster, load_roster
from rulesets.army.model.ruleset_choice import CarriedRuleset
from rulesets.audience import OWNER
from rulesets.files.source import parse_source
from rulesets.files.text import decode
from rulesets.games.library import army_game_ids, ruleset_for
from rulesets.language import use_language
from rulesets.secrecy import edition_of
from tests.awkward import rosters

WRITERS = [write_text, lambda edition: decode(write_csv(edition))]


def as_written(roster, write):
    """Text has the squads rank by rank, as the window shows them."""
    checked = review(roster, ruleset_for(roster.ruleset))
    if write is not write_text or not checked.rungs:
        return roster
    sections = section_keys(checked)
    return roster.but(
        squads=tuple(
            s for key in sections for s in roster.squads if section_of(s.unit, checked) == key
        )
    )


def games():
    return {game: ruleset_for(game) for game in army_game_ids()}


@given(rosters())
def test_every_roster_comes_back_from_yaml_and_a_share_code(roster):
    assert load_roster(parse_source(dump_roster(roster))) == roster
    assert read_roster(write_code(roster), games()).roster == roster


@pytest.mark.parametrize("write", WRITERS, ids=["text", "csv"])
@pytest.mark.parametrize(("sender", "receiver"), [("en", "de"), ("de", "en")])
@given(roster=rosters())
def test_every_roster_comes_back_from_text_and_csv(write, sender, receiver, roster):
    use_language(sender)
    text = write(edition_of(roster, ruleset_for(roster.ruleset), OWNER))
    use_language(receiver)
    arrival = read_roster(text, games())
    assert arrival.roster == as_written(roster, write)
    assert {doubt.written for doubt in arrival.doubts} <= {"tarrasque", "old boot"}
    assert not arrival.remarks


@pytest.mark.parametrize("write", WRITERS, ids=["text", "csv"])
@pytest.mark.parametrize("game", army_game_ids())
def test_the_whole_catalogue_comes_back(write, game):
    ruleset = ruleset_for(game)
    squads = [Squad(unit=unit, count=count) for unit in ruleset.units for count in (1, 2)]
    roster = Roster(ruleset=game, squads=[*squads, squads[0].but(gear=tuple(ruleset.gear))])
    for language in ("en", "de"):
        use_language(language)
        assert read_roster(write(edition_of(roster, ruleset, OWNER)), games()).roster == as_written(
            roster, write
        )


@pytest.mark.parametrize("write", WRITERS, ids=["text", "csv"])
def test_home_brew_with_awkward_and_equal_names_comes_back(write):
    names = ['Guard, "old"', "Legion 13", "Total", "Notes: none", "Twin", "Twin", "2 Men with Bows"]
    entries = {f"e{at}": {"name": name} for at, name in enumerate(names)}
    tree = {"format": "heerbann-ruleset/1", "id": "club", "units": entries, "gear": entries}
    choice = CarriedRuleset.of(tree | {"stats": {"Points": {}, "Name": {}}})
    squads = [Squad(unit=key, gear=[key], profile={"Points": 1}) for key in entries]
    roster = Roster(ruleset=choice, squads=squads)
    text = write(edition_of(roster, ruleset_for(choice), OWNER))
    assert read_roster(text, games() | {choice: ruleset_for(choice)}).roster == roster
    assert "club (club)" in str(read_roster(text, games()).doubts)

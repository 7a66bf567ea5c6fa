from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest

from rulesets.battlescribe.editing import labels
from rulesets.battlescribe.evaluation.answers import with_answers
from rulesets.battlescribe.evaluation.evaluation import evaluate
from rulesets.battlescribe.roster.model import walk
from rulesets.battlescribe.roster.reading import parse_roster
from rulesets.battlescribe.roster.writing import roster_xml, roster_zip
from rulesets.problems import Refusal
from tests.small_games import entry, game_of, profile

NAMESPACE = "{http://www.battlescribe.net/schema/rosterSchema}"
FILE = f"""<roster xmlns="{NAMESPACE[1:-1]}" xmlns:o="other" id="r" name="A &amp; B"
    gameSystemId="game" generatedBy="them" o:mark="1"><tags><tag id="t">x</tag></tags><forces>
  <force id="f" name="Host" entryId="host" catalogueId="realm"><selections><o:note/>
    <selection id="s" name="Old" entryId="pikes" number="2" type="unit" from="entry">
      <profiles><profile id="pike" name="Old" from="group"/></profiles>
      <costs><cost typeId="pts" value="1" paid="yes"/></costs><paint shade="red"/>
    </selection></selections></force></forces></roster>"""


def test_answers_are_worked_out_anew_and_all_that_we_do_not_know_is_kept():
    game = game_of(entry("pikes", profile("pike", a1="3+"), pts=10.25, type="unit"))
    saved = with_answers(evaluate(game, parse_roster(FILE.encode())))
    root = fromstring(roster_xml(saved))

    def find(path):
        return root.find(".//" + "/".join(NAMESPACE + tag for tag in path.split()))

    assert (root.get("generatedBy"), root.get("{other}mark"), find("tag").text) == (
        "them",
        "1",
        "x",
    )
    assert [child.tag for child in find("selections")] == [NAMESPACE + "selection", "{other}note"]
    assert [find("selection").get(key) for key in ("id", "name", "from")] == ["s", "Pikes", "entry"]
    assert [find("selection costs cost").get(key) for key in ("value", "paid")] == ["20.5", "yes"]
    assert (find("paint").get("shade"), find("profile").get("from")) == ("red", "group")
    assert find("characteristic").text == "3+"
    assert roster_xml(parse_roster(roster_zip(saved))) == roster_xml(saved)


def test_names_and_notes_stay_text():
    text = '../<b a="1">&amp;\r\n\t🛡 '
    roster = labels.set_notes(labels.rename(parse_roster(FILE.encode()), "s", text), "f", text)
    again = parse_roster(roster_zip(replace(roster, name=text + "\x00")))
    force = again.forces[0]
    assert again.name == force.custom_notes == force.selections[0].custom_name == text


def test_missing_and_doubled_ids_are_replaced():
    more = '<selection id="s"/><selection/><selection id="f"/>'
    ids = [part.id for part in walk(parse_roster(FILE.replace("<o:note/>", more).encode()))]
    assert ids[:2] == ["f", "s"]
    assert len(set(ids)) == 5


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("roster", "catalogue", "not a roster"),
        ('number="2"', 'number="two"', "“Old” is not a whole number"),
        ('number="2"', 'number="-1"', "not a whole number"),
        ('number="2"', 'number="1e9"', "1,000,000"),
        ("<o:note/>", "<selection/>" * 50_000, "50,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_file_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        parse_roster(FILE.replace(old, new).encode())

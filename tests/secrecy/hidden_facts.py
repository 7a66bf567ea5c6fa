"""How the hidden facts of each kind of document vary. A new kind adds itself to `VARIANTS`.

What is hidden from whom is taken from the manual's words, not from the code under test.
"""

import re
from dataclasses import replace

from desktop.homebrew.files import HANDLER as RULESET_FILES
from rulesets.army.ruleset_choice import CarriedRuleset
from rulesets.atlas.edits import put_provinces
from rulesets.campaign.campaign import concluded
from rulesets.files.source import source_of
from tests.desktop.sheets.atlas.realm import realm
from tests.rulesets.campaign.table import ADA, BO, CY, Table
from tests.rulesets.campaign.twists import twists


def without_dates(data):
    """A PDF notes when it was made, and derives its ids from that."""
    return re.sub(rb"\(D:\d+[^)]*\)|<xmp\w*:\w*(Date|ID)>[^<]*|/ID ?\[.*?\]", b"", data)


def _homebrew(game, *, secrets):
    tree = {"format": "heerbann-ruleset/1", "id": "plot", "extends": game}
    if secrets:
        tree["rules"] = {"Events": {"traitor": {"name": "A traitor", "text": "He poisons."}}}
        tree["province_fields"] = {"cult": {"name": "Cultists", "secret": "yes"}}
    return CarriedRuleset.of(tree)


def _with_notes(map):
    return put_provinces(map, [p.but(gm_note="A plot") for p in map.provinces.values()])


def _with_secret_fields(map, game):
    provinces = [p.but(fields={**p.fields, "cult": 7}) for p in map.provinces.values()]
    return put_provinces(map, provinces).but(ruleset=_homebrew(game, secrets=True))


def _maps(audience):
    map = realm().but(ruleset=_homebrew("elements", secrets=False))
    other = _with_notes(map)
    if not audience.secrets:
        richer = [p.but(fields={**p.fields, "hidden_gold": 3}) for p in other.provinces.values()]
        other = _with_secret_fields(put_provinces(other, richer), "elements")
    yield map, other


def _campaigns(audience):
    for game, unit in (("realms", "cavalry"), ("elements", "knight")):
        table, plain = Table(game), _homebrew(game, secrets=False)
        table.put(4, BO, **{unit: 7})
        campaign = table.campaign
        campaign = campaign.but(
            book=replace(campaign.book, choice=plain), map=campaign.map.but(ruleset=plain)
        )
        other = campaign
        if not audience.secrets:
            # What any one player does not know is hidden from the public.
            other = dict(twists(other, ADA if audience.player else CY))["everything"]
            draft = other.draft()
            draft.map = _with_secret_fields(draft.map, game)
            other = concluded(other, draft)
            other = other.but(book=replace(other.book, choice=other.map.ruleset))
        yield campaign, other.but(notes="A plot", map=_with_notes(other.map))


def _rulesets(audience):
    for game in ("realms", "elements"):
        trees = (_homebrew(game, secrets=secrets).tree() for secrets in (False, True))
        yield tuple(RULESET_FILES.load(source_of(tree)) for tree in trees)


#: By a kind's format: pairs of documents that differ only in what is hidden from an audience.
VARIANTS = {
    "heerbann-map": _maps,
    "heerbann-campaign": _campaigns,
    "heerbann-ruleset": _rulesets,
}
#: By a kind's format: a player of its documents, if they have players.
PLAYERS = {"heerbann-map": "Anna", "heerbann-campaign": "Ada"}

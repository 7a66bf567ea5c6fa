import pytest

from desktop.sheets.atlas.handout import MapOptions
from desktop.sheets.campaign.land import Lands
from desktop.sheets.campaign.printed_map import printed_map
from rulesets.atlas.model.edits import change_provinces
from rulesets.atlas.model.theme import shipped_theme
from rulesets.progress import unwatched
from tests.desktop.sheets.atlas.realm import handout_of, realm

pytestmark = pytest.mark.usefixtures("application")


def printed(map, lands):
    handout, options = handout_of(map), MapOptions()
    return printed_map(handout, options, lands.under(handout.known, options), unwatched)


def test_land_and_sea_that_an_earlier_reader_saw_owned_leave_no_trace():
    # The terrain's symbols keep off this theme's solid bands.
    known = change_provinces(realm().but(theme=shipped_theme("board")), [4], kind="sea")
    lands = Lands()
    earlier = printed(change_provinces(known, [3, 4], owner=1), lands)
    assert printed(known, lands) == printed(known, Lands()) != earlier

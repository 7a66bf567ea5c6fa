"""A public map names its campaign and round, and says why if it shows no owners."""

import pytest

from desktop.campaign.kind import KIND
from rulesets.progress import unwatched
from tests.rulesets.campaign.table import Table


@pytest.mark.parametrize(
    ("game", "options", "says_so"),
    [("elements", {}, True), ("elements", {"player": "Ada"}, False), ("realms", {}, False)],
)
def test_a_public_map_has_a_caption(application, game, options, says_so):
    picture = KIND.handler.export(Table(game).campaign, ".svg", options, unwatched)
    assert (b"must be scouted" in picture) == says_so
    assert ("Trial · Round 1".encode() in picture) == (not options)

"""Which campaigns were left covered, or with a player in the seat.

It is noted on this computer and not in the file, so it holds at once, without saving, and for
every copy: a recovered one, an earlier version, and the one in a window of another language.
"""

from desktop.preferences import preference, set_preference
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.model.state import Player

_KEY = "covered campaigns"
_MOST = 100


def _others(campaign: Campaign) -> dict[str, object]:
    noted = list(preference(_KEY, dict[str, object]()).items())[-_MOST:]
    return {name: seat for name, seat in noted if name != campaign.mark()}


def note_cover(campaign: Campaign, player: Player | None) -> None:
    set_preference(_KEY, _others(campaign) | {campaign.mark(): player})


def forget_cover(campaign: Campaign) -> None:
    set_preference(_KEY, _others(campaign))


def left_covered(campaign: Campaign) -> tuple[bool, Player | None]:
    """Whether the campaign was left covered, and for whom. `None` is the game master."""
    noted, name = preference(_KEY, dict[str, object]()), campaign.mark()
    return name in noted, next((id for id in campaign.players if id == noted.get(name)), None)

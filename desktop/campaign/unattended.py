"""A campaign that the computer plays alone, by the options of the command line."""

from collections.abc import Sequence

from desktop.file_handler import read_options
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.model.state import Level, Player
from rulesets.campaign.model.victory import Victory
from rulesets.campaign.players.playing import Autoplay, commanders_of, play_rounds
from rulesets.campaign.views.results import results
from rulesets.language import _
from rulesets.problems import Refusal
from rulesets.values import Frozen, Positive

#: Where it stops if there is no last round, and nobody wins.
_MOST_ROUNDS = 200


class _Wishes(Frozen):
    rounds: Positive = 1
    level: Level = "hard"


def played_out(
    campaign: Campaign, rounds: int | None, levels: Sequence[str]
) -> tuple[Campaign, str]:
    """The campaign after so many rounds or at its end, and what to say of it."""
    victory = campaign.state.victory
    if rounds is not None:
        read_options(_Wishes, {"rounds": str(rounds)})
    elif victory == Victory():
        raise Refusal(_("This campaign has no end. Say how many rounds to play with --rounds."))
    seats: dict[Player, Level] = dict.fromkeys(campaign.players, "hard")
    seats |= {**campaign.computers, **dict(_seat_level(campaign, text) for text in levels)}
    autoplay = Autoplay(commanders_of(campaign, seats), "all")
    played = play_rounds(campaign, autoplay, rounds or victory.last_round or _MOST_ROUNDS)
    campaign = played.campaign
    summary = results(campaign, None).headline if campaign.state.ending else played.summary
    return campaign, "\n  - ".join([summary, *played.skipped])


def _seat_level(campaign: Campaign, text: str) -> tuple[Player, Level]:
    name, _sign, level = text.rpartition("=")
    if not name:
        raise Refusal(_("Write a level as NAME=easy or NAME=hard."))
    wishes = read_options(_Wishes, {"level": level.strip().lower()})
    return campaign.player_named(name), wishes.level

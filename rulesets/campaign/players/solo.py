"""Playing alone: one person against the computer, with the program as the game master."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rulesets.campaign.campaign import Campaign, give
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import GAME_MASTER, Level, Player
from rulesets.campaign.orders.battles import ResolveBattle
from rulesets.campaign.parts.battles import due_battles, fighters
from rulesets.campaign.parts.reports import Task
from rulesets.campaign.parts.scoring import contenders
from rulesets.campaign.players.playing import hand_over, play_computers
from rulesets.campaign.views.fog import view_of
from rulesets.campaign.views.knowledge import Knowledge
from rulesets.campaign.views.view import BattleCard, View
from rulesets.progress import Progress, unwatched


def _whole(campaign: Campaign) -> View:
    return View(Knowledge(campaign.world, GAME_MASTER, live=True))


def with_seats(
    campaign: Campaign, levels: Mapping[Player, Level | None], *, solo: bool
) -> Campaign:
    """Gives each seat to the computer at its level, or with `None` to a person."""
    for player, level in levels.items():
        if level != campaign.computers.get(player):
            campaign = hand_over(campaign, player, level)
    return campaign.but(solo=solo)


def soloist(campaign: Campaign) -> Player | None:
    """The one person in a campaign that is played alone."""
    people = [player for player in campaign.state.playing if player not in campaign.computers]
    return people[0] if campaign.solo and len(people) == 1 else None


def has_people(campaign: Campaign) -> bool:
    """Whether any person is still in the game."""
    return not set(contenders(campaign.world)) <= set(campaign.computers)


def own_battles(campaign: Campaign, player: Player) -> list[int]:
    """The provinces where a battle of this player can be settled now."""
    world = campaign.world
    due = [] if world.state.questions else due_battles(world)
    return [id for id in due if player in fighters(world, id)]


def is_computer_due(campaign: Campaign, *, alone: bool) -> bool:
    """Whether play waits for the computer. `alone`: it does the game master's work too."""
    if campaign.state.ending or not campaign.computers:
        return False
    acting = _whole(campaign).known.acting
    waits_for_battles = due_battles(campaign.world) and not campaign.state.questions
    if alone and (player := soloist(campaign)) is not None:
        return not (own_battles(campaign, player) if waits_for_battles else player in acting)
    if not has_people(campaign):
        return True
    return not waits_for_battles and any(
        player in campaign.computers and player not in campaign.messages for player in acting
    )


def play_alone(
    campaign: Campaign, progress: Progress = unwatched, *, rolls: bool = False
) -> Campaign:
    """Plays until the one person must act. With `rolls`, their battles are rolled too.

    Every question for the game master gets the answer with which its form starts, and a phase in
    which the person can order nothing is ended for them.
    """
    while True:
        campaign = play_computers(campaign, progress, "battles" if rolls else "routine")
        asked = [form for form in _whole(campaign).offers.questions() if form.player is None]
        if (form := next(iter(asked), None) or _idle_ending(campaign)) is None:
            return campaign
        campaign = give(campaign, form.order(), form.player)


def _idle_ending(campaign: Campaign) -> Form | None:
    """The person's `Done`, if that is all they can do. A round's first phase is always shown."""
    player, world = soloist(campaign), campaign.world
    if player is None or due_battles(world) or world.phase == world.book.game.phases()[0]:
        return None
    view = view_of(campaign, player)
    is_idle = not view.offers.forms() and view.next_to_order(None) is None
    return next(iter(view.offers.endings()), None) if is_idle else None


class SoloView(View):
    """The view of a player who plays alone, and so settles their own battles."""

    def __init__(self, view: View, campaign: Campaign) -> None:
        super().__init__(view.known)
        due = own_battles(campaign, view.player) if view.player is not None and view.live else []
        cards = _whole(campaign).battles() if due else []
        self._forms = {
            card.province: _rolling_first(card.forms) for card in cards if card.province in due
        }

    def tasks(self) -> list[Task]:
        return [t for t in super().tasks() if t.player is not None or t.province in self._forms]

    def battles(self) -> list[BattleCard]:
        cards = super().battles()
        return [replace(card, forms=self._forms.get(card.province, ())) for card in cards]


def _rolling_first(forms: Sequence[Form]) -> list[Form]:
    rolling = [replace(form, confirmed=False) for form in forms if form.makes is ResolveBattle]
    return [*rolling, *(form for form in forms if form.makes is not ResolveBattle)]

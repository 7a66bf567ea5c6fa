"""Handing in an army's list, and showing it."""

import re

from rulesets.army.exchange.reading import is_written_by_us, read_roster
from rulesets.army.exchange.text import write_text
from rulesets.audience import OWNER, PUBLIC
from rulesets.campaign.model.listed_army import ListedArmy
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.rulebook import Library
from rulesets.campaign.model.state import Force
from rulesets.campaign.orders.basic import PlayerOrder, Text
from rulesets.forms import Input
from rulesets.games.conquest.rules import MOST_POINTS, POINTS_WORD, WRITTEN_NUMBER, ArmyPoints
from rulesets.games.conquest.state import Conquest, ConquestDraft, list_key, name_of
from rulesets.language import N_, _, format_number
from rulesets.problems import Refusal
from rulesets.secrecy import edition_of
from rulesets.values import read_whole

_STATED = re.compile(
    rf"(?<![\d.,]){WRITTEN_NUMBER}[^\S\r\n]?{POINTS_WORD}"
    rf"|\b(?:{POINTS_WORD}|total|gesamt):[^\S\r\n]?{WRITTEN_NUMBER}",
    re.IGNORECASE,
)


def stated_total(text: str) -> int:
    """The largest number of points that a text names, or 0."""
    return max((int(read_whole(one or other)) for one, other in _STATED.findall(text)), default=0)


def _read_as_ours(text: str, library: Library) -> ListedArmy:
    imported = read_roster(text, {id: library.ruleset_for(id) for id in library.army_game_ids()})
    if imported.doubts:  # shown as it is, it would give away its secret gear
        raise Refusal(_("Not all of this list is understood. Hand in its roster file instead."))
    roster, ruleset = imported.roster, library.ruleset_for(imported.roster.ruleset)
    public, own = (edition_of(roster, ruleset, audience) for audience in (PUBLIC, OWNER))
    return ListedArmy.of(own.review.summary, write_text(public), write_text(own))


class SetList(PlayerOrder):
    """Hands in an army's list, or takes it back. It may cost no more than the army has points."""

    title = N_("Army List")

    force: str
    army_list: ListedArmy | None = None
    #: Stands in for `army_list`, and costs `points`. 0: as many as it says.
    pasted: Text = ""
    points: ArmyPoints = 0
    notes: Text = ""

    @classmethod
    def why_not_now(cls, world: Conquest, player: int | None) -> str:
        """A player who is done may still hand in a list: its battle is yet to be played."""
        return "" if player in world.state.playing else super().why_not_now(world, player)

    @classmethod
    def of(cls, world: Conquest, province: int, army: Force) -> Form:
        listed = world.state.lists.get(list_key(army))
        stated = _("As it says")
        return cls.form(
            army.owner,
            Input("army_list", _("Roster"), "army_list", listed),
            Input("pasted", _("Or paste a list of any game"), "lines"),
            Input("points", _("Its points"), "number", most=MOST_POINTS, least_title=stated),
            Input("notes", _("Secret notes"), "text", listed.notes if listed else ""),
            title=_("List: {army}").format(army=army.name),
            hint=_("It may cost up to {points} points.").format(points=format_number(army.models)),
            force=army.key(province),
        ).at(province)

    def _handed_in(self, library: Library) -> ListedArmy | None:
        if not self.pasted:
            return self.army_list
        if is_written_by_us(self.pasted):
            return _read_as_ours(self.pasted, library)
        if not (points := self.points or stated_total(self.pasted)):
            raise Refusal(_("The text does not say what the list costs. Enter its points."))
        return ListedArmy(points=points, text=self.pasted)

    def carry_out(self, draft: ConquestDraft) -> None:
        province, army = draft.find_own(self.force, self.player)
        listed = self._handed_in(draft.book.library)
        if listed is None and list_key(army) not in draft.state.lists:
            raise Refusal(_("Choose a roster, or paste a list."))
        if listed and listed.points > army.models:
            message = _("The list costs {cost} points, but {army} has {points}.")
            cost, points = format_number(listed.points), format_number(army.models)
            raise Refusal(message.format(cost=cost, army=army.name, points=points))
        draft.enter("lists", list_key(army), listed and listed.but(notes=self.notes))
        kind = "list_set" if listed else "list_removed"
        draft.tell(self.player, kind, name=name_of(army), province=province)


def list_of(world: Conquest, army: Force) -> ListedArmy | None:
    return world.state.lists.get(list_key(army))

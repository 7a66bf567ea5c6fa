"""Realms by message: the wording of its orders, and the standing answers."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from rulesets.campaign.messages.forces import ARMY, FORCE
from rulesets.campaign.messages.part import Messages, StandingAnswer
from rulesets.campaign.messages.phrases import Phrase
from rulesets.campaign.messages.terms import (
    ARMY_LIST,
    NUMBER,
    PLAYER,
    PROVINCE,
    SWITCH,
    TEXT,
    UNITS,
    OneOf,
    Units,
)
from rulesets.campaign.model.naming import player_options
from rulesets.campaign.model.order import Form, Order
from rulesets.campaign.model.state import Player, Question
from rulesets.campaign.views.knowledge import Knowledge
from rulesets.campaign.views.marches import prospect_of
from rulesets.forms import Input, Option, options_of
from rulesets.games.realms import contest
from rulesets.games.realms.phases import diplomacy, housing, levies, marching, rosters
from rulesets.games.realms.routes import FIRST_MOVE
from rulesets.games.realms.state import (
    Realms,
    RealmsDraft,
    TreatyKind,
    are_foes,
    still_used,
    treaty_between,
)
from rulesets.language import N_, _


class RetreatBelow(StandingAnswer):
    title = N_("When to Retreat")

    #: The chance to win, in per cent.
    odds: Annotated[int, Field(ge=0, le=100)]


class AcceptTreaty(StandingAnswer):
    title = N_("Accept a Treaty")

    #: `None`: any.
    kind: TreatyKind | None
    other: Player | None


class AtTheBorder(StandingAnswer):
    title = N_("Intruders Under a Truce")

    #: `None`: anyone.
    other: Player | None
    reply: Literal["tolerate", "turn_back", "fight"]


_TREATIES = {
    "truce": ("a truce", "Waffenstillstand", "truce", "einen Waffenstillstand"),
    "peace": ("peace", "Frieden", "Friede"),
    "passage": ("passage", "Durchreiserecht", "right of passage", "Durchreise", "Durchmarsch"),
}
_ANYONE = OneOf({None: ("anyone", "allen", "everyone", "all", "jedem", "alle")}, PLAYER)
_INTO = OneOf(
    {
        levies.SINGLE: ("single units", "einzelne Einheiten"),
        levies.NEW_ARMY: ("a new army", "eine neue Armee", "new army", "ein neues Heer"),
    },
    ARMY,
)
_RAISING = {"units": UNITS, "province": PROVINCE, "army": _INTO, "name": TEXT}
_MARCHING = {"force": FORCE, "target": PROVINCE, "units": UNITS, "hostile": SWITCH}
_WHERE_EN = " {force} to {target}[ with {units}][ as an enemy{hostile}]"
_WHERE_DE = " {force} nach {target}[ mit {units}][ als Feind{hostile}]"

_LEVIES = (
    Phrase(
        "levy",
        levies.Levy,
        "levy",
        "Levy {units} in {province}[ for {army}][ named {name}]",
        "Rekrutiere {units} in {province}[ für {army}][ namens {name}]",
        _RAISING,
        also=[
            "Levy {units} in {province} as {army}[ named {name}]",
            "Recruit {units} in {province}[ for {army}][ named {name}]",
            "Raise {units} in {province}[ for {army}][ named {name}]",
            "Hebe {units} in {province}[ für {army}] aus",
        ],
    ),
    Phrase(
        "form_army",
        levies.FormArmy,
        "levy",
        "Gather {units} in {province}[ for {army}][ named {name}]",
        "Sammle {units} in {province}[ für {army}][ namens {name}]",
        _RAISING,
    ),
    Phrase(
        "detach",
        levies.Detach,
        "levy",
        "Detach {units} from {force}",
        "Trenne {units} von {force}",
        {"units": UNITS, "force": FORCE},
    ),
    Phrase(
        "name_army",
        levies.NameArmy,
        "levy",
        "Rename {force} to {name}",
        "Benenne {force} um in {name}",
        {"force": FORCE, "name": TEXT},
    ),
    Phrase(
        "levy_roster",
        rosters.LevyRoster,
        "levy",
        "Raise in {province} the list {roster}",
        "Rekrutiere in {province} die Liste {roster}",
        {"province": PROVINCE, "roster": ARMY_LIST},
    ),
    Phrase(
        "refit",
        rosters.Refit,
        "levy",
        "Refit {force} to the list {roster}",
        "Rüste {force} um auf die Liste {roster}",
        {"force": FORCE, "roster": ARMY_LIST},
    ),
    Phrase(
        "reinforce",
        rosters.Reinforce,
        "levy",
        "Reinforce {force} with {units}",
        "Verstärke {force} mit {units}",
        {"force": FORCE, "units": Units(lambda world: world.book.army_ruleset)},
    ),
)
_TREATY_PHRASES = (
    Phrase(
        "offer_treaty",
        diplomacy.OfferTreaty,
        "diplomacy",
        "Offer {kind} to {other}[, worded {text}]",
        "Biete {other} {kind} an[, Wortlaut {text}]",
        {"kind": OneOf(_TREATIES), "other": PLAYER, "text": TEXT},
        also=["Offer {other} {kind}", "Biete {other} {kind}"],
        settled_in="diplomacy",
    ),
    Phrase(
        "end_treaty",
        diplomacy.EndTreaty,
        "diplomacy",
        "End the treaty with {other}",
        "Beende den Vertrag mit {other}",
        {"other": PLAYER},
    ),
    Phrase(
        "sway",
        diplomacy.Sway,
        "diplomacy",
        "Send a diplomat from {province} to {target}",
        "Sende einen Diplomaten von {province} nach {target}",
        {"province": PROVINCE, "target": PROVINCE},
        also=["Send diplomat from {province} to {target}"],
        settled_in="diplomacy",
    ),
    Phrase(
        "accept_treaty",
        AcceptTreaty,
        "",
        "Accept {kind} from {other}",
        "Akzeptiere {kind} von {other}",
        {"kind": OneOf({None: ("any treaty", "jeden Vertrag"), **_TREATIES}), "other": _ANYONE},
        settled_in="diplomacy",
    ),
    Phrase(
        "at_the_border",
        AtTheBorder,
        "",
        "Intruders from {other}: {reply}",
        "Eindringlinge von {other}: {reply}",
        {
            "other": _ANYONE,
            "reply": OneOf(
                {
                    "tolerate": ("tolerate", "dulden"),
                    "turn_back": ("turn back", "abweisen", "zurückweisen"),
                    "fight": ("fight", "bekämpfen", "kämpfen"),
                }
            ),
        },
    ),
    Phrase(
        "tolerate",
        AtTheBorder,
        "",
        "Tolerate {other}",
        "Dulde {other}",
        {"other": _ANYONE},
        fixed={"reply": "tolerate"},
    ),
)
_MOVES = (
    Phrase(
        "march",
        marching.March,
        FIRST_MOVE,
        f"March{_WHERE_EN}",
        f"Ziehe{_WHERE_DE}",
        _MARCHING,
        also=[f"Move{_WHERE_EN}", f"Marschiere{_WHERE_DE}", f"Marschiere mit{_WHERE_DE}"],
    ),
    Phrase(
        "march_again",
        marching.March,
        "second_move",
        f"Then march{_WHERE_EN}",
        f"Danach ziehe{_WHERE_DE}",
        _MARCHING,
        also=[f"Then move{_WHERE_EN}", f"Dann ziehe{_WHERE_DE}"],
    ),
    Phrase(
        "retreat_below",
        RetreatBelow,
        "",
        "Retreat below {odds} %",
        "Rückzug unter {odds} %",
        {"odds": NUMBER},
        also=["Retreat below {odds} percent", "Rückzug unter {odds} Prozent"],
    ),
    Phrase(
        "remove_surplus",
        housing.RemoveSurplus,
        "progress",
        "Dismiss {units} in {province}",
        "Entlasse {units} in {province}",
        {"units": UNITS, "province": PROVINCE},
    ),
)


def _standing_forms(world: Realms, player: Player) -> Iterator[Form]:
    hint = _("An attacked army retreats if its chance to win is lower. Otherwise it fights.")
    odds = Input("odds", _("Chance in per cent"), "number", 30, most=100)
    yield RetreatBelow.form(player, odds, hint=hint)
    others = [o for o in player_options(world, but=player) if o.id in world.state.playing]
    whom = Input("other", _("Ruler"), "choice", options=[*others, Option(None, _("Anyone"))])
    titles = {kind: _(title) for kind, title in diplomacy.TREATY_TITLES.items()}
    kind = Input("kind", _("Kind"), "choice", options=options_of({**titles, None: _("Any treaty")}))
    hint = _("Other offers are declined, unless you make the same offer yourself.")
    yield AcceptTreaty.form(player, kind, whom, hint=hint)
    replies = {
        "tolerate": _("Tolerate Them"),
        "turn_back": _("Turn Them Back"),
        "fight": _("Fight Them"),
    }
    reply = Input("reply", _("Your answer"), "choice", options=options_of(replies))
    yield AtTheBorder.form(player, whom, reply, hint=_("Otherwise they are turned back."))


def _answer(known: Knowledge, question: Question, message: Sequence[Order]) -> Order | None:
    world, player, asker = known.world, question.player, question.asker
    if question.kind == "treaty":
        accept = any(
            each.kind in (None, question.term) and each.other in (None, asker)
            for each in message
            if isinstance(each, AcceptTreaty | diplomacy.OfferTreaty)
        )
        return diplomacy.AnswerOffer(player=player or 0, accept=accept)
    if question.kind == "intruder":
        replies = {each.other: each.reply for each in message if isinstance(each, AtTheBorder)}
        reply = replies.get(asker, replies.get(None, "turn_back"))
        too_late = reply == "fight" and world.state.phase != FIRST_MOVE
        return marching.MeetIntruder(player=player, reply="turn_back" if too_late else reply)
    limits = [each.odds for each in message if isinstance(each, RetreatBelow)]
    if question.kind == "retreat" and limits and _chance(known, question) < limits[-1]:
        refuges = marching.Retreat.pose(world, question).inputs[0].options[1:]
        return marching.Retreat(player=player, target=refuges[0].id if refuges else None)
    return None


def _chance(known: Knowledge, question: Question) -> float:
    """The chance in per cent that the player wins the battle. Where none can be given, 50."""
    world, province = known.world, question.province or 0
    sides = contest.sides_against(world, province, question.player)
    odds = known.odds(prospect_of(world, province, sides).battle) if sides else None
    if odds is None:
        return 50
    attacks = any(force.owner == question.player for force in sides[0])
    return 100 * odds.outcomes.get("attacker_wins" if attacks else "defender_wins", 0)


def _look_ahead(draft: RealmsDraft, player: Player) -> None:
    """Supposes that the player has won their battles by the second move."""
    draft.change(used=still_used(draft.state), knock=None)
    for province in list(draft.state.clashes) if draft.state.phase == "second_move" else ():
        forces = draft.forces(province)
        if any(force.owner == player for force in forces):
            draft.enter("clashes", province, None)
            draft.station(province, (f for f in forces if not are_foes(draft, player, f.owner)))
            if not (draft.is_sea(province) or treaty_between(draft, player, draft.owner(province))):
                draft.enter("owners", province, player)


def _duties(world: Realms, player: Player) -> Iterator[Order]:
    """Removes the cheapest of the units that a province cannot house."""
    if world.state.phase == "progress":
        for province, _player, count in housing.surpluses(world, [player]):
            units = housing.cheapest_singles(world, province, player, count)
            yield housing.RemoveSurplus(player=player, province=province, units=units)


MESSAGES = Messages(
    (*_LEVIES, *_TREATY_PHRASES, *_MOVES),
    examples=("levy", "march", "retreat_below"),
    once=("retreat_below", "name_army", "refit"),
    look_ahead=_look_ahead,
    standing_forms=_standing_forms,
    answer=_answer,
    duties=_duties,
)

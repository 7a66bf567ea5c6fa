"""A new campaign on any map."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rulesets.army.model.ruleset import RULESET_FORMAT
from rulesets.army.model.ruleset_choice import CarriedRuleset
from rulesets.atlas.generation.fields import fill_fields
from rulesets.atlas.model.map import Map, Owner, by_id
from rulesets.atlas.model.register import Register
from rulesets.campaign.campaign import Campaign, standings_in, tag_from, with_owners
from rulesets.campaign.model.rulebook import Rulebook
from rulesets.campaign.model.state import Level, Seat
from rulesets.campaign.model.world import WorldDraft
from rulesets.campaign.orders.ending import usual_victory, victory_from
from rulesets.campaign.parts.setup import Founding
from rulesets.campaign.parts.turns import Turns
from rulesets.dice.seeded import new_seed
from rulesets.forms import Input
from rulesets.language import _, ngettext
from rulesets.problems import Refusal


@dataclass(frozen=True)
class Founder:
    """A player of a new campaign."""

    owner: Owner
    #: The first is the home province.
    lands: Sequence[int]
    #: Answers to the game's `player_inputs`.
    values: Mapping[str, Any] = field(default_factory=dict)
    #: How well the computer plays this seat. `None`: a person has it.
    level: Level | None = None


def found(
    name: str,
    book: Rulebook,
    map: Map,
    founders: Sequence[Founder],
    values: Mapping[str, Any] | None = None,
    seed: int | None = None,
) -> Campaign:
    """Starts a campaign. Land that no founder has is neutral, and missing values are made up.

    `values` answers the game's `campaign_inputs`, and the `victory_inputs`.
    """
    _check(book, map, founders)
    book = _with_house_rules(book, values or {})
    game, founding = book.game, book.part(Founding)
    # With a given seed the tag is repeatable, and made only of what the players see anyway.
    lot = new_seed() if seed is None else 0
    seed = new_seed() if seed is None else seed
    owners = {id: founder.owner.id for founder in founders for id in founder.lands}
    seats = {founder.owner.id: Seat(home=founder.lands[0]) for founder in founders}
    state = game.state_model().but(
        phase=game.phases()[0].id, seats=seats, owners=Register(owners), map_size=map.next_id
    )
    state = state.but(victory=victory_from(values or {}, usual_victory(book.ruleset)))
    map = with_owners(map, state, map.provinces)
    map = map.but(ruleset=book.choice, owners=by_id(founder.owner for founder in founders))
    # A seed of its own, since players see the values and must not work the dice out from them.
    scatter = WorldDraft(book, map, state, seed).dice("fields").roll(1_000).total
    draft = WorldDraft(book, fill_fields(map, book.ruleset, scatter), state, seed)
    draft.record("founded", None)
    for position, founder in enumerate(founders):
        answers = _answered(founding.player_inputs(book, position), founder.values)
        founding.seat_player(draft, founder.owner.id, answers)
    founding.populate(draft, _answered(founding.campaign_inputs(book), values or {}))
    book.part(Turns).begin(draft)
    players = (founder.owner.name for founder in founders)
    return Campaign(
        chronicle=tuple(draft.entries),
        name=name,
        notes="",
        seed=seed,
        tag=tag_from(lot, name, book.ruleset.id, map.name, scatter, *players),
        book=book,
        state=draft.state,
        dawn=draft.state,
        map=draft.map,
        computers={each.owner.id: each.level for each in founders if each.level},
        standings=(standings_in(draft),),
    )


def _with_house_rules(book: Rulebook, values: Mapping[str, Any]) -> Rulebook:
    """Lays the changed answers to the game's `rule_inputs` over its ruleset."""
    inputs = book.part(Founding).rule_inputs(book.ruleset)
    changed = {i.key: values[i.key] for i in inputs if values.get(i.key, i.start) != i.start}
    if not changed:
        return book
    tree: dict[str, Any] = {"format": str(RULESET_FORMAT), "extends": book.choice}
    if isinstance(book.choice, CarriedRuleset):
        tree = book.choice.tree()
    tree = {"id": book.ruleset.id, "name": book.ruleset.name.model_dump(), **tree}
    rules = tree.get("rules", {})
    for key, value in changed.items():
        rules = _with_value(rules, key.split("/"), value)
    return replace(book, choice=CarriedRuleset.of({**tree, "rules": rules}))


def _with_value(tree: Any, path: Sequence[str], value: Any) -> Any:
    if not path:
        return value
    branches = tree if isinstance(tree, Mapping) else {}
    return {**branches, path[0]: _with_value(branches.get(path[0]), path[1:], value)}


def _answered(inputs: Sequence[Input], values: Mapping[str, Any]) -> dict[str, Any]:
    answers = {input.key: values.get(input.key, input.start) for input in inputs}
    for input in inputs:
        if input.kind == "choice" and answers[input.key] not in (o.id for o in input.options):
            message = _("“{key}” cannot be “{value}”.")
            raise Refusal(message.format(key=input.title, value=answers[input.key]))
    return answers


def _check(book: Rulebook, map: Map, founders: Sequence[Founder]) -> None:
    if not founders:
        raise Refusal(_("A campaign needs at least one player."))
    names = [" ".join(founder.owner.name.split()).casefold() for founder in founders]
    if not all(names) or len(set(names)) < len(names):
        raise Refusal(_("Each player needs a name of their own."))
    taken: set[int] = set()
    wanted = book.game.starting_lands
    for founder in founders:
        player = founder.owner.name
        if not founder.lands:
            raise Refusal(_("{player} has no land to start from.").format(player=player))
        if book.game.starting_lands_fixed and len(founder.lands) != wanted:
            message = ngettext(
                "In this game each player starts with {count} province, but {player} has {found}.",
                "In this game each player starts with {count} provinces, but {player} has {found}.",
                wanted,
            )
            raise Refusal(message.format(count=wanted, player=player, found=len(founder.lands)))
        for id in founder.lands:
            province = map.provinces.get(id)
            if province is None or province.kind != "land" or id in taken:
                message = _("{player} must start on land that nobody else has.")
                raise Refusal(message.format(player=player))
            taken.add(id)

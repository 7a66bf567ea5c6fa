"""The chronicle in words, as far as a viewer knows it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rulesets.campaign.campaign import Campaign
from rulesets.campaign.model.chronicle import Changed, ChronicleEntry
from rulesets.campaign.model.state import Player
from rulesets.campaign.model.victory import Victory
from rulesets.campaign.model.world import World
from rulesets.campaign.parts.reports import Reports
from rulesets.language import N_, _, format_number

#: By an entry's kind. The placeholders are its fields. A game adds its own.
#: One that ends in ` neutral` stands in where the other party is neutral.
SENTENCES = {
    "founded": N_("The campaign begins."),
    "starts_with": N_("{player} starts with {units} in {province}."),
    "garrisoned": N_("Neutral provinces are held by {units}."),
    "income": N_("{player} receives {stock}."),
    "done": N_("{player} is done."),
    "line_refused": N_("The line “{name}” of {player} was refused. {text}"),
    "order_skipped": N_("The order “{name}” of {player} is skipped. {text}"),
    "phase_ended": N_("The game master ends the phase."),
    "captured": N_("{player} takes {province} from {other}."),
    "captured neutral": N_("{player} takes {province}."),
    "battle neutral": N_("Battle of {province}: {player} attacks the garrison."),
    "fallen neutral": N_("The garrison of {province} loses {units}."),
    "battle": N_("Battle of {province}: {player} attacks {other}."),
    "battle_won": N_("{other} wins the battle of {province}."),
    "battle_won neutral": N_("The garrison of {province} holds the field."),
    "battle_typed": N_("The battle of {province} was played elsewhere."),
    "battle_paused": N_("The battle of {province} is interrupted."),
    "fallen": N_("{player} loses {units} in the battle of {province}."),
    "retreated": N_("{player} falls back from {origin} to {province} with {units}."),
    "scattered": N_("{player} loses {units} in {province}, who have nowhere to go."),
    "gained": N_("{player} gains {units} in {province}."),
    "lost": N_("{player} loses {units} in {province}."),
    "stock_gained": N_("{player} gains {stock}."),
    "stock_lost": N_("{player} loses {stock}."),
    "event": N_("{name} in {province}. {text}"),
    "event_changed": N_("The event “{name}” is written into the table."),
    "event_removed": N_("The event “{name}” is struck from the table."),
    "owner_set": N_("{province} now belongs to {player}."),
    "force_placed": N_("{units} of {player} are moved from {origin} to {province}."),
    "force_named": N_("A force of {player} in {province} is named “{text}”."),
    "province_changed": N_("The values or notes of {province} are changed."),
    "turn_set": N_("Play goes on with the phase “{term}”."),
    "seat_set": N_("The people, stock or seat of {player} is changed."),
    "question_dropped": N_("An open question is dropped."),
    "remark": N_("The game master says: {text}"),
    "map_edited": N_("The map is edited."),
    "owner_changed": N_("{province} passes from {other} to {player}."),
    "stock_set": N_("{name} of {player} changes from {before} to {after}."),
    "people_set": N_("The people of {player} changes from {before} to {after}."),
    "value_set": N_("{name} of {province} changes from {before} to {after}."),
    "notes_changed": N_("The notes of {province} are changed."),
    "renamed": N_("The name of a province changes from {before} to {after}."),
    "player_renamed": N_("The name of a player changes from {before} to {after}."),
    "force_renamed": N_("A force of {player} in {province} is renamed from {before} to {after}."),
    "force_changed": N_("A force of {player} in {province} gets other gear or squads."),
    "event_set": N_("In the event “{name}”, {text} changes from {before} to {after}."),
    "turn_left": N_("The phase “{term}” is broken off."),
    "player_left": N_("{player} leaves the campaign."),
    "player_replaced": N_("{after} takes the place of {before}."),
    "victory_set": N_("The victory condition “{term}” changes from {before} to {after}."),
    "campaign_ended": N_("The campaign is over."),
    "campaign_won": N_("{player} wins the campaign."),
    "played_on": N_("The campaign goes on."),
    "player_joined": N_("{player} joins the campaign."),
}


@dataclass(frozen=True)
class News:
    """An entry in words."""

    round: int
    phase: str
    text: str
    player: Player | None
    #: Its id at that time. See `Map.successor`.
    province: int | None
    #: Only if troops moved from there to `province`.
    origin: int | None
    #: The text says so too.
    override: bool
    dice: tuple[int, ...]
    details: tuple[str, ...]
    #: Only says that someone is done. A report can leave it out.
    routine: bool


def _value(entry: ChronicleEntry, value: Changed) -> str:
    """Words one end of a change."""
    if isinstance(value, bool) or (entry.kind == "victory_set" and not value):
        return _("on") if value else _("off")
    if isinstance(value, int):
        return str(value) if entry.kind == "year_set" else format_number(value)
    if entry.kind == "player_replaced":
        return str(value)
    return _("“{text}”").format(text=value) if value else _("nothing")


class _Chronicler:
    def __init__(self, world: World[Any], former_names: Mapping[int, str]) -> None:
        game, reports = world.book.game, world.book.part(Reports)
        self._world, self._former_names = world, former_names
        self._sentences = {**SENTENCES, **reports.sentences}
        self._phases = {phase.id: phase.title for phase in game.phases()}
        self._terms = {**self._phases, **{key: _(title) for key, title in reports.terms.items()}}
        self._terms |= {f"victory {k}": _(f.title or "") for k, f in Victory.model_fields.items()}

    def _place(self, province: int | None) -> str:
        if province is not None and province in self._former_names:
            return self._former_names[province]
        return self._world.place(province)

    def tell(self, round: int, entry: ChronicleEntry, names: Mapping[Player | None, str]) -> News:
        """Words an entry. `names` are of those who had a seat then, and no longer have it."""
        world = self._world
        party = entry.player if entry.balance else entry.other
        sentence = self._sentences.get(f"{entry.kind} neutral") if party is None else None
        before, after = (_value(entry, each) for each in entry.change or (0, 0))
        text = _(sentence or self._sentences.get(entry.kind, N_("Something happens."))).format(
            player=names.get(entry.player) or world.name(entry.player),
            other=names.get(entry.other) or world.name(entry.other),
            province=self._place(entry.province),
            origin=self._place(entry.origin),
            target=self._place(entry.target),
            units=world.book.describe(entry.units) if entry.units else _("no units"),
            stock=world.amounts(entry.stock) if entry.stock else _("nothing"),
            number=format_number(entry.number),
            plain_number=entry.number,
            term=self._terms.get(entry.term, entry.term),
            before=before,
            after=after,
            name=entry.name or "",
            text=entry.text or "",
        )
        if entry.override:
            text = _("By the game master's ruling: {news}").format(news=text)
        return News(
            round,
            self._phases.get(entry.phase, ""),
            text.strip(),
            entry.player,
            entry.province,
            None if entry.override else entry.origin,
            entry.override,
            entry.dice,
            entry.details,
            entry.kind in ("done", "phase_ended"),
        )


def news(campaign: Campaign, player: Player | None, round: int, start: int = 0) -> list[News]:
    """What the player learnt in that round. `start` skips so many of these."""
    entries = [
        entry
        for entry in campaign.entries(round)
        if player is None or entry.seen_by is None or player in entry.seen_by
    ]
    if player is not None and campaign.book.logs_name_gear:
        entries = [entry.but(details=()) if entry.details else entry for entry in entries]
    chronicler = _Chronicler(campaign.world, campaign.former_names)
    names, told = predecessors_in(campaign, round), []
    for at, entry in enumerate(entries):
        if entry.kind == "player_replaced" and entry.change:
            names[entry.player] = str(entry.change[1])
        if at >= start:
            told.append(chronicler.tell(round, entry, names))
    return told


def predecessors_in(campaign: Campaign, round: int) -> dict[Player | None, str]:
    """Who had, as that round began, the seats that have changed hands since."""
    return {
        player: seat.predecessors[min(since)]
        for player, seat in campaign.state.seats.items()
        if (since := [each for each in seat.predecessors if each >= round])
    }

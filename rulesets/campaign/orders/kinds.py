"""The orders of a game by their ids, and how the chronicle stores one."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from rulesets.campaign.model.history import damaged
from rulesets.campaign.model.order import Order
from rulesets.campaign.model.rulebook import Rulebook
from rulesets.campaign.orders import basic, battles, ending, events, overrides, seats
from rulesets.campaign.parts.turns import Orders
from rulesets.language import _
from rulesets.problems import Refusal

#: The ids stand in files and must never change.
_SHARED: dict[str, type[Order]] = {
    "end_turn": basic.EndTurn,
    "end_phase": basic.EndPhase,
    "resolve_battle": battles.ResolveBattle,
    "report_fight": battles.ReportFight,
    "type_result": battles.TypeResult,
    "write_event": events.WriteEvent,
    "remove_event": events.RemoveEvent,
    "set_seat": overrides.SetSeat,
    "set_owner": overrides.SetOwner,
    "edit_province": overrides.EditProvince,
    "add_units": overrides.AddUnits,
    "add_roster": overrides.AddRoster,
    "set_force": overrides.SetForce,
    "place_force": overrides.PlaceForce,
    "remove_force": overrides.RemoveForce,
    "set_turn": overrides.SetTurn,
    "drop_questions": overrides.DropQuestions,
    "remark": overrides.Remark,
    "add_player": seats.AddPlayer,
    "retire_player": seats.RetirePlayer,
    "replace_player": seats.ReplacePlayer,
    "set_victory": ending.SetVictory,
    "end_campaign": ending.EndCampaign,
    "play_on": ending.PlayOn,
}


def order_kinds(book: Rulebook) -> dict[str, type[Order]]:
    return {**_SHARED, **book.part(Orders).kinds}


def answer_kinds(book: Rulebook) -> dict[str, type[basic.Answer]]:
    """The orders that answer a question, by its kind."""
    kinds = book.part(Orders).kinds.values()
    return {kind.answers: kind for kind in kinds if issubclass(kind, basic.Answer)}


def write_order(book: Rulebook, order: Order) -> dict[str, Any]:
    for id, kind in order_kinds(book).items():
        if kind is type(order):
            return {"id": id} | order.model_dump(mode="json", exclude_defaults=True)
    raise Refusal(_("There is no such order in this game."))


def read_order(book: Rulebook, written: Mapping[str, Any]) -> Order:
    """The order of a chronicle entry. Version 0.1.0 wrote `is: EndTurn` for `id: end_turn`."""
    values = dict(written)
    try:
        id = values.pop("id", None) or re.sub(r"\B(?=[A-Z])", "_", values.pop("is")).lower()
        return order_kinds(book)[id].model_validate(values)
    except (KeyError, TypeError, ValidationError) as error:
        raise damaged() from error

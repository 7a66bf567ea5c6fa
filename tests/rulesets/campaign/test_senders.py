"""Who may give which order, and under which id the chronicle keeps it."""

import inspect
from itertools import pairwise
from pathlib import Path

import pytest

from rulesets.campaign.campaign import give
from rulesets.campaign.messages.part import StandingAnswer
from rulesets.campaign.model.order import Order
from rulesets.campaign.model.state import GAME_MASTER, ONLOOKER
from rulesets.campaign.orders.basic import Answer, PlayerOrder
from rulesets.campaign.orders.kinds import order_kinds, read_order, write_order
from rulesets.campaign.storage.campaignfile import dump_campaign, load_campaign
from rulesets.files.errors import FileError
from rulesets.files.source import parse_source, read_source
from rulesets.games import library
from rulesets.games.elements.scouting import Scout
from rulesets.problems import Refusal
from tests.rulesets.campaign.players import played
from tests.rulesets.campaign.replay import recorded_orders
from tests.rulesets.campaign.table import ADA, BO, Table

GAMES = ["realms", "elements"]
RELEASED = Path(__file__).parents[2] / "released" / "0.1.0"

#: The orders of version 0.1.0, which stored them by these names.
SHARED = """EndTurn EndPhase ResolveBattle ReportFight TypeResult WriteEvent RemoveEvent SetSeat
    SetOwner EditProvince AddUnits AddRoster SetForce PlaceForce RemoveForce SetTurn DropQuestions
    Remark"""
OWN = {
    "realms": """Levy FormArmy Detach NameArmy LevyRoster Refit Reinforce OfferTreaty AnswerOffer
        EndTreaty SetTreaty Sway March Retreat MeetIntruder RemoveSurplus SetYear EndLasting""",
    "elements": """Scout SetVisits Recruit March CallBack PutFirst Talk Reply Message Regard
        SetAttitude SetLeader SettleEvent Schedule Unschedule ChooseSpell ProposeSpell PriceSpell
        CastSpell SetPoints""",
}


def orders_below(base, game):
    """Every order class that the game and the shared core define, listed or not."""
    homes = ("rulesets.campaign.", f"rulesets.games.{game}.")
    for kind in base.__subclasses__():
        if kind is StandingAnswer:  # it stands in a message, and is never given
            continue
        if kind.__module__.startswith(homes) and not inspect.isabstract(kind):
            yield kind
        yield from orders_below(kind, game)


@pytest.mark.parametrize("game", GAMES)
def test_every_order_has_one_id(game):
    kinds = list(order_kinds(Table(game).campaign.book).values())
    assert set(kinds) == set(orders_below(Order, game))
    assert len(kinds) == len(set(kinds))


@pytest.mark.parametrize("game", GAMES)
def test_no_player_gives_an_order_in_the_name_of_another_or_of_the_game_master(game):
    campaign = Table(game).campaign
    for kind in orders_below(Order, game):
        attempts = [(GAME_MASTER, BO), (ADA, BO), (ADA, ONLOOKER), (GAME_MASTER, ONLOOKER)]
        if not issubclass(kind, PlayerOrder | Answer):
            attempts += [(BO, BO), (BO, GAME_MASTER)]
        for name, sender in attempts:
            with pytest.raises(Refusal, match=r"Only the game master|only in their own name"):
                give(campaign, kind.model_construct(player=name), sender)


def samples(setup):
    """Each kind of order that a player gave, with up to five campaigns that accepted it."""
    found = {}
    for before, after in pairwise(played(*setup)):
        if after.round == before.round:
            order = read_order(before.book, after.chronicle[len(before.chronicle)].order)
            if order.for_players and len(found.setdefault(type(order), [])) < 5:
                found[type(order)].append((before, order))
    return found


@pytest.mark.parametrize(
    "setups", [[("realms",), ("realms", "feudal", 12, 0.05)], [("elements",)]], ids=GAMES
)
def test_no_player_uses_the_forces_questions_or_turn_of_another(setups):
    found = {kind: cases for setup in setups for kind, cases in samples(setup).items()}
    wanted = {kind for kind in orders_below(Order, setups[0][0]) if kind.for_players}
    assert set(found) == wanted
    for campaign, order in (case for cases in found.values() for case in cases):
        for other in campaign.state.seats.keys() - {order.player}:
            copied = order.but(player=other)
            if isinstance(order, Answer):
                if all(question.player != other for question in campaign.state.questions):
                    with pytest.raises(Refusal, match="no longer open"):
                        give(campaign, copied, other)
                continue
            out_of_turn = campaign.but(state=campaign.state.but(waiting=(order.player,)))
            with pytest.raises(Refusal, match=r"not the turn|open question"):
                give(out_of_turn, copied, other)
            if hasattr(order, "force"):
                in_turn = campaign.but(state=campaign.state.but(waiting=(other,), questions=()))
                with pytest.raises(Refusal, match="does not command this force"):
                    give(in_turn, copied, other)


@pytest.mark.parametrize("game", GAMES)
def test_a_standing_answer_cannot_be_given_as_an_order(game):
    campaign, kinds = Table(game).campaign, list(orders_below(StandingAnswer, game))
    assert kinds
    for kind in kinds:
        with pytest.raises(Refusal, match="no such order"):
            give(campaign, kind.model_construct(player=ADA), ADA)


def test_an_order_of_another_game_is_refused():
    Table("realms").refuses(Scout(player=ADA, province=1), "no such order")


@pytest.mark.parametrize("game", GAMES)
def test_each_class_name_of_0_1_0_is_read_as_its_order(game, monkeypatch):
    book = Table(game).campaign.book
    monkeypatch.setattr(Order, "model_validate", classmethod(lambda kind, _values: kind))
    names = [*SHARED.split(), *OWN[game].split()]
    assert [read_order(book, {"is": name}).__name__ for name in names] == names


@pytest.mark.parametrize("name", ["border.hbcampaign", "isles.hbcampaign"])
def test_the_orders_in_a_file_of_0_1_0_are_read_whole(name):
    campaign = load_campaign(read_source(RELEASED / name), library)
    stored = [entry.order for round in (1, 2) for entry in campaign.entries(round) if entry.order]
    orders = recorded_orders(load_campaign(parse_source(dump_campaign(campaign)), library))
    assert len(stored) > 5
    for old, order in zip(stored, orders, strict=True):
        new = write_order(campaign.book, order)
        assert new.pop("id").replace("_", "") == old["is"].lower()
        assert new | {"is": old["is"]} == old


@pytest.mark.parametrize("written", [{}, {"id": "fly"}, {"is": 3}, {"id": "march"}])
def test_a_damaged_order_is_reported(written):
    with pytest.raises(FileError, match="damaged"):
        read_order(Table("realms").campaign.book, written)

"""Campaigns that differ only in what one player cannot know.

What is hidden is worked out here from the manual's words, not by the code under test.
"""

import random

from rulesets.atlas.model.edits import put_provinces
from rulesets.atlas.model.paths import steps_from
from rulesets.campaign.campaign import concluded
from rulesets.campaign.model.state import Force, squads_of
from rulesets.games.elements.state import Outcome, ScoutReport, Timed
from rulesets.games.realms.state import Lasting
from rulesets.values import Wording

SECRET = Wording(en="A secret")


def twists(campaign, player, seed=0):
    """Yields the name of each twist, and the twisted campaign."""
    yield "seed and notes", campaign.but(seed=campaign.seed + 1, notes="A secret")
    game = campaign.book.ruleset.game
    own = {"realms": _realms, "elements": _elements, "conquest": _conquest}[game]
    others = [other for other in campaign.state.seats if other != player]
    everything = campaign.draft()
    for twist in (
        *_shared(game, player, others),
        *own(campaign, player, others, random.Random(seed)),
    ):
        draft = campaign.draft()
        twist(draft)
        twist(everything)
        yield twist.__name__, concluded(campaign, draft)
    yield "everything", concluded(campaign, everything).but(seed=1, notes="A secret")


def _shared(game, player, others):
    def game_masters_notes(draft):
        provinces = draft.map.provinces.values()
        draft.map = put_provinces(draft.map, [p.but(gm_note="A secret") for p in provinces])

    def event_table(draft):
        draft.change(events={"secret": draft.book.game.event_model(name=SECRET)})

    def news_for_others(draft):
        draft.record("remark", others, text=SECRET)

    def numbers_of_foreign_forces(draft):
        for id, forces in draft.state.forces.items():
            renumbered = [f.but(id=f.id + 50) if f.id and f.owner != player else f for f in forces]
            draft.enter("forces", id, tuple(renumbered))
        for other in others:
            draft.change_seat(other, forces_raised=999)

    if game == "conquest":  # it has no events, and every army is raised in public
        return game_masters_notes, news_for_others
    return game_masters_notes, event_table, news_for_others, numbers_of_foreign_forces


def _conquest(campaign, player, others, dice):
    land = [id for id in campaign.map.provinces if not campaign.world.is_sea(id)]

    def foreign_orders(draft):
        for id, army in list(draft.all_forces()):
            if army.owner in others and draft.state.phase == "orders":
                road = dice.choice(land) if army.duty == "army" else None
                draft.update(id, army.but(duty="marching" if road else "army", road=road))

    def secrets_of_lists(draft):
        for key, listed in draft.state.lists.items():
            if not key.startswith(f"{player}/"):
                secrets = {"own_text": "A secret", "notes": "A secret"}
                draft.enter("lists", key, listed.but(points=7, problems=3, **secrets))

    return foreign_orders, secrets_of_lists


def _realms(campaign, player, others, dice):
    world = campaign.world
    posts = {id for id, force in world.all_forces() if force.owner == player}
    spies = {id for id, f in world.all_forces() if f.owner == player and "spy" in f.tally}
    near, far = (
        steps_from(world.map, posts | set(world.lands(player))),
        steps_from(world.map, spies),
    )
    hidden = [id for id in world.map.provinces if near.get(id, 9) > 1 and far.get(id, 9) > 2]
    unwatched = [other for other in others if other not in map(world.owner, spies)]

    def troops_out_of_sight(draft):
        for id in hidden:
            draft.enter("clashes", id, None)
            draft.station(id, [])
            if dice.random() < 0.7:
                unit = "galleon" if draft.is_sea(id) else "cavalry"
                draft.add_loose(id, dice.choice([None, *others]), squads_of({unit: 3}))

    def foreign_spies(draft):
        for id in world.map.provinces:
            other = dice.choice(others)
            earlier = draft.forces(id)
            draft.station(id, [Force(owner=other, squads=squads_of({"spy": 1}))])
            for force in earlier:
                draft.place_force(id, force)

    def treasuries(draft):
        for other in unwatched:
            draft.earn(other, {"gold": 77})

    def wording_of_treaties(draft):
        for key, treaty in draft.state.treaties.items():
            if set(treaty.parties) <= set(unwatched):
                draft.enter("treaties", key, treaty.but(text="A secret"))

    def events_abroad(draft):
        abroad = [id for other in others for id in world.lands(other)]
        events = [Lasting(name=SECRET, province=id, production=5, until=999) for id in abroad]
        draft.change(lasting=(*events, *draft.state.lasting))

    return troops_out_of_sight, foreign_spies, treasuries, wording_of_treaties, events_abroad


def _elements(campaign, player, others, dice):
    world, state = campaign.world, campaign.state
    land = [id for id in world.map.provinces if not world.is_sea(id)]
    allies = [o for o in others if state.attitudes.get(o, {}).get(player) == "allied"]
    strangers = [other for other in others if other not in allies]
    hidden = [id for id in land if world.owner(id) != player and id not in state.clashes]
    unallied = [
        id
        for id in hidden
        if world.owner(id) not in allies and state.leaders.get(id, {}).get(player) != "allied"
    ]

    def troops_abroad(draft):
        for id in hidden:
            draft.station(id, [force for force in draft.forces(id) if force.owner == player])
            draft.add_loose(
                id, dice.choice([None, *others]), squads_of({"knight": dice.randint(0, 5)})
            )

    def foreign_marches(draft):
        for id in hidden:
            column = Force(owner=others[0], id=900 + id, duty="marching", road=dice.choice(land))
            draft.place_force(id, column.but(squads=squads_of({"levy": 9})))
        for id, force in world.all_forces():
            if force.owner != player and force.duty == "marching":
                draft.update(id, force.but(road=dice.choice(land), hostile=not force.hostile))

    def owners_and_leaders(draft):
        for id in unallied:
            draft.enter("owners", id, dice.choice([None, *strangers]))
            draft.enter("leaders", id, {player: "hostile", others[0]: "allied"})
            province = draft.map.provinces[id]
            draft.put_province(province.but(fields={**province.fields, "leader": "A secret"}))

    def undiscovered_yields(draft):
        for id in land:
            visits = state.reports[id][player].visits if world.owner(id) == player else 0
            keys = [["gold"], ["earth", "water", "fire", "air"], ["hidden_gold"]][visits:]
            province = draft.map.provinces[id]
            changed = {key: 40 for level in keys for key in level}
            draft.put_province(province.but(fields={**province.fields, **changed}))

    def other_characters(draft):
        for other in others:
            draft.earn(other, {"gold": 77, "fire": 9})
            draft.change_seat(other, people="trolls")
            draft.enter("characters", other, {"air": 2})
            draft.enter("scouts", other, dice.choice(land))
            draft.enter("spells", other, "firestorm")
        for other in strangers:
            draft.enter("attitudes", other, {player: "unfriendly", others[0]: "allied"})
        for id in land:
            draft.enter(
                "reports", id, {others[0]: ScoutReport(visits=3), **state.reports.get(id, {})}
            )

    def timed_events(draft):
        timed = Timed(round=999, player=player, outcome=Outcome(text="A secret"))
        draft.change(timed=(*draft.state.timed, timed))

    return (
        troops_abroad,
        foreign_marches,
        owners_and_leaders,
        undiscovered_yields,
        other_characters,
        timed_events,
    )

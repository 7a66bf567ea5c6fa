"""A field battle in words: what to do next, and how a squad stands."""

from collections.abc import Mapping

from rulesets.army.model.gear import gear_names
from rulesets.army.model.muster import count_points
from rulesets.battle.engagement import Engagement
from rulesets.battle.odds import format_chance
from rulesets.battle.state import ROLES, Role
from rulesets.games.feudal.chances import passing
from rulesets.games.feudal.field.actions import Action, Cast, Move, Pray, Shoot, Teleport
from rulesets.games.feudal.field.movement import reach
from rulesets.games.feudal.field.previews import Preview, format_expected
from rulesets.games.feudal.field.state import Block, Field
from rulesets.games.feudal.field.strikes import group_value, range_of
from rulesets.games.feudal.field.victory import is_broken, strength
from rulesets.language import N_, _, format_list, format_number

_ON_THE_FIELD = {
    "deployment": N_(
        "Drag your squads within your zone, and woods and swamps anywhere, or leave all as it is. "
        "Then end the deployment."
    ),
    "movement": N_(
        "Drag a squad with a yellow frame within its rings, or onto an enemy to charge. "
        "Only squads that creep or stand may shoot, and runners cannot charge."
    ),
    "shooting": N_(
        "Click an enemy with a red frame to shoot at it. "
        "Its note says how many models the volley kills on average."
    ),
    "melee": N_(
        "Click the enemy that the chosen squad is to strike, or fight all melees at once. "
        "The enemy strikes back."
    ),
    "spells": N_("Choose a spell, and click an enemy with a red frame. Spells cost mana."),
    "rally": N_(
        "Each squad with a yellow frame may pray, rest or cast a helping spell. "
        "Return gives the chosen order."
    ),
}
_AT_THE_TABLE = {
    "deployment": N_("Set the armies up on your table. Note which squads stand in terrain."),
    "movement": N_(
        "Note each squad's pace and terrain, and whom it charges. The others creep or stand."
    ),
    "shooting": N_(
        "Pick a squad and a target that is in range on your table. "
        "Check their pace and terrain, and roll."
    ),
    "melee": N_("Pick a squad and the enemy that it touches on your table, and roll."),
    "spells": N_("Pick a caster, a spell and a target that is in range on your table, and roll."),
    "rally": N_(
        "Each squad may pray, rest or cast a helping spell. "
        "Before the round ends, say on the Scenario tab who holds the objectives."
    ),
}
_END_TITLES = {
    "deployment": N_("End Deployment"),
    "movement": N_("End Movement"),
    "shooting": N_("End Shooting"),
    "melee": N_("Fight All Melees"),
    "spells": N_("End Spells"),
    "rally": N_("End Turn"),
}


def advice_for(field: Field) -> str:
    return _((_ON_THE_FIELD if field.has_positions else _AT_THE_TABLE)[field.phase])


def end_title(field: Field) -> str:
    return _(_END_TITLES[field.phase])


def end_button_title(field: Field, ready: int) -> str:
    """It counts the squads that would lose their shot or their spell."""
    if field.phase in ("shooting", "spells") and ready:
        return _("{title} ({count} Ready)").format(
            title=end_title(field), count=format_number(ready)
        )
    return end_title(field)


def describe_outlook(shown: Preview | None, *, with_losses: bool = False) -> str:
    """The kills to expect, and perhaps the squad's own losses, for a note on the field."""
    if shown and shown.blows:
        kills, losses = format_expected(shown.kills), format_expected(shown.losses)
        if with_losses and shown.returns:
            return _("kills {kills}, loses {losses}").format(kills=kills, losses=losses)
        return _("kills {kills}").format(kills=kills)
    if shown and shown.ignites:
        return _("fire {chance}").format(chance=format_chance(shown.ignites))
    return ""


def describe_goal(field: Field) -> str:
    """The scenario, and how it is won."""
    scenario = field.plan.scenario
    victory = _(
        "After round {last} the higher score wins: the points still on the field, plus those "
        "for objectives. An army loses earlier if less than {share} of it is left."
    ).format(last=format_number(field.last_round), share=format_chance(float(scenario.break_point)))
    return f"{scenario.name}: {scenario.text} {victory}"


def describe_objective(field: Field, at: int) -> list[str]:
    """Who holds an objective, and what it pays to whom."""
    worth = field.plan.objectives[at].worth
    pay = _("{side} gains {points} for each round that ends with it in their hands.")
    return [
        *(
            pay.format(side=field.plan.forces[role].title, points=count_points(worth[role]))
            for role in ROLES
            if worth[role]
        ),
        _(
            "It is held by the side whose squads in the circle have more life points. "
            "A squad counts in full if it touches the circle, and a lone hero does not count."
        ),
    ]


def describe_test(field: Field, block: Block, action: Action | None) -> str:
    """The chance of the test that a prayer, a helping spell or teleporting takes."""
    is_helping = isinstance(action, Cast) and field.phase == "rally"
    if not (is_helping or isinstance(action, Pray | Teleport)):
        return ""
    faith = group_value(field, block, "g") if isinstance(action, Pray) else block.values.g
    return _("It succeeds on {value} or less: {chance}").format(
        value=faith, chance=format_chance(passing(faith))
    )


def describe_distance(field: Field, block: Block, action: Action | None) -> str:
    """How far the order reaches, for players who measure on their own table."""
    weapon, far = block.troop.weapon, None
    if isinstance(action, Move):
        if action.target is not None:
            return f"{_('Charge')} {format_number(reach(field, block, 'walk'))}"
        pace = field.plan.paces[action.pace].name
        return f"{pace} {format_number(reach(field, block, action.pace))}"
    if isinstance(action, Shoot) and weapon:
        far = "–".join(map(format_number, filter(None, (weapon.least_range, weapon.range))))
    elif isinstance(action, Cast):
        spell = next(each for each in block.troop.spells if each.id == action.spell)
        far = format_number(range_of(field, spell))
    return _("Range {range}").format(range=far) if far else ""


def describe_count(block: Block) -> str:
    return f"{format_number(block.models)}/{format_number(block.count)}"


def describe_values(field: Field, block: Block) -> str:
    values, heading = block.values, field.plan.forces[block.role].ruleset.stat_heading
    kk, v = (f"{first}/{second}" for first, second in (values.kk, values.v))
    shown = {"WK": values.wk, "KK": kk, "K": values.k, "V": v}
    shown |= {"LP": block.troop.lp, "D": values.d, "G": values.g}
    return "   ".join(f"{heading(stat)}\u00a0{value}" for stat, value in shown.items())


def describe_gear(known: Engagement, block: Block) -> str:
    force = known.force(block.role)
    outfit = force.outfits[block.at]
    parts = [gear_names(outfit.carried, force.ruleset)]
    if block.troop.speed and outfit.unit:  # what an engine does is not among its values
        parts.append(str(outfit.unit.text))
    return " · ".join(filter(None, parts))


def describe_standing(field: Field, block: Block) -> str:
    """Its pace, its terrain, its foes and all else that holds for now."""
    if not block.models:
        return _("{count} fled").format(count=format_number(block.fled)) if block.fled else "†"
    parts = []
    if block.inside is not None:
        parts.append(_("with {squad}").format(squad=field.squads[block.inside].title))
    if company := [each.title for each in field.within(block)]:
        held = _("carries {squads}") if block.troop.vehicle else _("led by {squads}")
        parts.append(held.format(squads=format_list(company)))
    if foes := field.foes_of(block):
        parts.append(_("in melee with {squads}").format(squads=format_list(f.title for f in foes)))
    if block.wounds:
        parts.append(_("wounds: {count}").format(count=format_number(block.wounds)))
    if block.troop.spells:
        parts.append(_("Mana: {mana}").format(mana=format_number(block.mana)))
    parts += str(field.plan.paces[block.pace].name), str(field.terrain_of(block).name)
    parts += (_boost_title(field, block, boost.kind, boost.id) for boost in block.boosts)
    if reaction := field.rules.reactions.get(block.reaction):
        parts.append(_("ready: {reaction}").format(reaction=reaction.name))
    return " · ".join(parts)


def _boost_title(field: Field, block: Block, kind: str, id: str) -> str:
    if kind == "manoeuvre":
        return str(field.rules.manoeuvres[id].name) or id
    spells = (spell for each in field.side(block.role) for spell in each.troop.spells)
    named = field.prayers_of(block) if kind == "prayer" else spells
    return next((str(each.name) for each in named if each.id == id), id)


def describe_score(field: Field, role: Role) -> str:
    return _("{standing} points on the field, {held} for objectives").format(
        standing=format_number(round(strength(field, role))), held=format_number(field.held[role])
    )


def describe_ending(field: Field, names: Mapping[Role, str]) -> str:
    """Why the battle is over."""
    if gone := [names[role] for role in ROLES if not field.living(role)]:
        return _("Nobody is left of {sides}.").format(sides=format_list(gone))
    broken = [names[role] for role in ROLES if is_broken(field, role)]
    if len(broken) == 1:
        return _("{side}: the army breaks.").format(side=broken[0])
    return _("The battle is over. The higher score wins.")

"""Battles of realms: units pair off and roll, a few exchanges a round."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from rulesets.army.model.ruleset import Ruleset
from rulesets.battle.engagement import Engagement
from rulesets.battle.game import BattleGame
from rulesets.battle.odds import Odds, Reason, RollStep, TableCell, format_chance
from rulesets.battle.simulation import sharpen
from rulesets.battle.state import Fight, LogLine, SquadState, outcome_of
from rulesets.dice.rolls import Dice
from rulesets.forms import Table
from rulesets.games.realms.combat import chances, pairing
from rulesets.games.realms.combat.chances import RealmsSimulation
from rulesets.games.realms.combat.pairing import Combat, CombatLine, CombatRank
from rulesets.games.realms.rules import rules_of
from rulesets.language import _, format_number
from rulesets.progress import Progress

_MOST_REASONS = 12
_WIDEST_LEAD_SHOWN = 10


class RealmsBattles(BattleGame):
    def phases(self, engagement: Engagement) -> Mapping[str, str]:
        numbers = range(1, rules_of(engagement.ruleset).exchanges_per_phase + 1)
        return {f"exchange_{n}": _("Exchange {number}").format(number=n) for n in numbers}

    def odds_from(self, engagement: Engagement, fight: Fight, progress: Progress) -> Iterator[Odds]:
        field, phases = pairing.field_of(engagement), list(self.phases(engagement))
        # As in `step`, a phase that the rules no longer have is the round's last.
        fought = phases.index(fight.phase if fight.phase in phases else phases[-1])
        start = chances.start_of(field, fight, fought)
        if chances.can_be_exact(field, start):
            yield chances.exact_odds(field, start, progress)
        else:
            yield from sharpen(engagement, RealmsSimulation(field, start), progress)

    def step(
        self, engagement: Engagement, fight: Fight, dice: Dice
    ) -> tuple[Fight, Sequence[LogLine]]:
        field = pairing.field_of(engagement)
        attackers, defenders = fight.models("attacker"), fight.models("defender")
        lost, killed = [0] * len(attackers), [0] * len(defenders)
        support, log = _support(field, attackers, defenders)
        for ours, theirs, count in field.pairs(attackers, defenders):
            own_losses, their_losses, lines = _meet(field, ours, theirs, count, support, dice)
            lost[ours.position] += own_losses
            killed[theirs.position] += their_losses
            log += lines
        log += _heal(field, field.attacker, attackers, lost, dice)
        log += _heal(field, field.defender, defenders, killed, dice)
        attacker, defender = _without(fight.attacker, lost), _without(fight.defender, killed)
        fight = fight.but(attacker=attacker, defender=defender)
        outcome = outcome_of(any(fight.models("attacker")), any(fight.models("defender")))
        if outcome:
            return fight.but(outcome=outcome), log
        phases = list(self.phases(engagement))
        if fight.phase in phases[:-1]:
            return fight.but(phase=phases[phases.index(fight.phase) + 1]), log
        if fight.round >= field.most_rounds:
            return fight.but(outcome="stalemate"), log
        return fight.but(round=fight.round + 1, phase=phases[0]), log

    def tables(self, ruleset: Ruleset) -> Sequence[Table]:
        die = rules_of(ruleset).die
        rows = []
        for lead in range(min(die, _WIDEST_LEAD_SHOWN) + 1):
            wins, loses = (
                float(pairing.chance_to_beat(die, lead)),
                float(pairing.chance_to_beat(die, -lead)),
            )
            ties = round(1 - wins - loses, 12)
            rows.append([f"+{lead}", *map(format_chance, (wins, ties, loses))])
        columns = [_("Lead"), _("The stronger wins"), _("Tie"), _("The weaker wins")]
        note = _("Each rolls a D{die} and adds its value. The lower is lost.").format(die=die)
        return [Table(_("One pair"), columns, rows, id="pairs", text=note, house=True)]

    def why(self, engagement: Engagement) -> Sequence[Reason]:
        field = pairing.field_of(engagement)
        counts = [[squad.count for squad in force.squads] for force in engagement.forces]
        support, reasons = int(field.support(*counts)), []
        for ours, theirs, _count in islice(field.pairs(*counts), _MOST_REASONS):
            reasons.append(_reason(field, field.attacker, ours, field.defender, theirs, support))
            reasons.append(_reason(field, field.defender, theirs, field.attacker, ours, -support))
        return reasons


def _without(standings: Sequence[SquadState], lost: Sequence[int]) -> tuple[SquadState, ...]:
    pairs = zip(standings, lost, strict=True)
    return tuple(left.but(models=left.models - count) if count else left for left, count in pairs)


def _support(
    field: Combat, attackers: Sequence[int], defenders: Sequence[int]
) -> tuple[int, list[LogLine]]:
    bonuses = {
        _("{side}: +{bonus} for outnumbering."): int(field.by_numbers(attackers, defenders)),
        _("{side}: +{bonus} for a general."): int(field.by_command(attackers, defenders)),
    }
    log = []
    for text, bonus in bonuses.items():
        if bonus:
            force = (field.attacker if bonus > 0 else field.defender).force
            log.append(
                LogLine(text=text.format(side=force.title, bonus=abs(bonus)), side=force.role)
            )
    return sum(bonuses.values()), log


def _meet(
    field: Combat, ours: CombatRank, theirs: CombatRank, count: int, support: int, dice: Dice
) -> tuple[int, int, list[LogLine]]:
    """How many of each side are beaten."""
    sides = ((field.attacker, ours, theirs, support), (field.defender, theirs, ours, -support))
    faces, lines = [], []
    names = [line.force.squad_title(rank.position) for line, rank, *_rest in sides]
    for (line, rank, enemy, bonus), (squad, foe) in zip(sides, (names, names[::-1]), strict=True):
        purpose = _("{squad} against {enemy}: D{die} + {value}").format(
            squad=squad, enemy=foe, die=field.die, value=line.value(rank, enemy) + max(0, bonus)
        )
        throw = dice.roll(field.die, count, purpose=purpose, side=line.force.role)
        faces.append(throw.faces)
        lines.append(LogLine(text=purpose, side=line.force.role).but(dice=throw.faces))
    lead = field.lead(ours, theirs) + support
    margins = [own + lead - other for own, other in zip(*faces, strict=True)]
    lost, killed = sum(margin < 0 for margin in margins), sum(margin > 0 for margin in margins)
    result = _(
        "Beaten: {lost} of the attacking {squad}, {killed} of the defending {enemy}."
    ).format(lost=format_number(lost), squad=names[0], killed=format_number(killed), enemy=names[1])
    return lost, killed, [*lines, LogLine(text=result)]


def _heal(
    field: Combat, line: CombatLine, models: Sequence[int], beaten: list[int], dice: Dice
) -> list[LogLine]:
    """Takes the saved out of `beaten`. Each healer treats one unit, the strongest first."""
    healers = sum(models[rank.position] for rank in line.ranks if rank.abilities.heals)
    log = []
    for rank in line.ranks:
        if line.heals_on and (treated := min(healers, beaten[rank.position])):
            facts = {"squad": line.force.squad_title(rank.position), "least": line.heals_on}
            purpose = _("Healers treat {squad}, {least}+").format(**facts)
            throw = dice.roll(field.die, treated, purpose=purpose, side=line.force.role)
            saved = throw.reaching(line.heals_on)
            healers -= treated
            beaten[rank.position] -= saved
            text = _("Healers treat {squad} on {least}+ and save {saved}.")
            text = text.format(saved=format_number(saved), **facts)
            log.append(LogLine(text=text, side=line.force.role).but(dice=throw.faces))
    return log


def _reason(
    field: Combat,
    line: CombatLine,
    rank: CombatRank,
    other: CombatLine,
    enemy: CombatRank,
    support: int,
) -> Reason:
    value = line.value(rank, enemy) + max(0, support)
    against = other.value(enemy, rank) + max(0, -support)
    lead, bonus = value - against, value - rank.combat
    chance = float(pairing.chance_to_beat(field.die, lead))
    text = (
        _("D{die} + {value} (with {support} for numbers or a general) beats D{die} + {enemy}")
        if support > 0
        else _("D{die} + {value} (combat value {combat}, {bonus} ability) beats D{die} + {enemy}")
        if bonus
        else _("D{die} + {value} beats D{die} + {enemy}")
    ).format(
        die=field.die,
        value=value,
        combat=rank.combat,
        bonus=f"{bonus:+}",
        support=f"{support:+}",
        enemy=against,
    )
    row = min(abs(lead), field.die)
    cell = TableCell("pairs", row, 1 if lead >= 0 else 3) if row <= _WIDEST_LEAD_SHOWN else None
    links = [RollStep(text, chance, cell)]
    if other.heals_on:
        failing = 1 - field.chance_to_heal(other)
        text = _("a free healer fails to roll {least}+").format(least=other.heals_on)
        links.append(RollStep(text, failing))
        chance *= failing
    title = _("{squad} beat {enemy}").format(
        squad=line.force.squad_title(rank.position), enemy=other.force.squad_title(enemy.position)
    )
    return Reason(title, links, chance, line.force.role)


GAME = RealmsBattles()

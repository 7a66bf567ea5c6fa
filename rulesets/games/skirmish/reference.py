"""The tables that a group keeps at hand."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.forms import Table
from rulesets.games.skirmish.hit_table import NEVER, HitRow, HitTable
from rulesets.games.skirmish.hits import grade_titles
from rulesets.games.skirmish.rolls import LIGHT
from rulesets.games.skirmish.rules import CONDITION_TITLES, SkirmishRules
from rulesets.language import _, format_share

#: The ids of the hit table, and of the foes' half of a two-sided one.
HITS, FOE_HITS = "hits", "foe_hits"


def _grades() -> list[str]:
    return [title for grade, title in grade_titles().items() if grade >= LIGHT]


def hit_table(rows: Sequence[HitRow], title: str, *, house: bool) -> Table:
    cells = [
        [
            f"{row.KW:+}",
            *("–" if n == NEVER else str(n) for n in row.thresholds),
            f"{row.strength:+}",
        ]
        for row in rows
    ]
    note = _(
        "The least roll for each grade, from the attacker's KW up. TRS is added to the damage."
    )
    return Table(title, ("KW", *_grades(), "TRS"), cells, id=HITS, text=note, house=house)


def reference_tables(rules: SkirmishRules, own: HitTable | None = None) -> list[Table]:
    """The game's tables to show and print. `own` is the hit table that a group has pasted."""
    house = rules.house
    table = own or house.hit_table
    halves = [hit_table(table.rows, _("Hit table"), house=own is None)]
    if table.foe_rows:
        foes = hit_table(table.foe_rows, _("Hit table for the foes"), house=own is None)
        halves.append(replace(foes, id=FOE_HITS))
    grades = [
        (
            title,
            str(grade.damage),
            _(CONDITION_TITLES[grade.condition]) if grade.condition else "–",
            format_share(grade.share) if grade.share else "–",
        )
        for title, grade in zip(_grades(), house.grades.rising, strict=True)
    ]
    firsts = [1, *(limb.up_to + 1 for limb in house.limbs)]
    limbs = [
        (
            f"{first}–{limb.up_to}",
            str(limb.name),
            *(
                f"{n:+}" if n else "–"
                for n in (limb.damage, limb.penalty.offence, limb.penalty.defence)
            ),
        )
        for first, limb in zip(firsts, house.limbs, strict=False)
    ]
    fumbles = [
        (title, f"{cost.offence:+}", f"{cost.defence:+}")
        for title, cost in (
            (_("01 on the first blow"), house.fumbles.worst),
            (_("Any other"), house.fumbles.ordinary),
        )
    ]
    return [
        *halves,
        Table(
            _("Grades of hit"),
            (_("Grade"), _("Damage"), _("Condition"), _("From this share of LP")),
            grades,
            id="grades",
            text=_("Add TRS and the weapon's damage, and take off the armour."),
            house=True,
        ),
        Table(
            _("Limbs"),
            (_("D20"), _("Limb"), _("Damage"), "OG", "DG"),
            limbs,
            id="limbs",
            text=_("Roll when a hit shows 11, 22 … 99 or 100."),
            house=True,
        ),
        Table(
            _("Fumbles"),
            (_("Fumble"), "OG", "DG"),
            fumbles,
            id="fumbles",
            text=_("It holds in the next round."),
            house=True,
        ),
    ]

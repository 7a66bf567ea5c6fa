"""Random armies, written as other builders write theirs, come back as they were."""

import random
from dataclasses import dataclass, replace

import pytest

from rulesets.army.exchange.reading import read_roster
from rulesets.army.model.gear import squad_cost
from rulesets.army.model.roster import Squad
from rulesets.games.library import ruleset_for
from rulesets.language import use_language
from tests.regiments import REGIMENTS_FILE


@dataclass(frozen=True)
class Row:
    count: int
    one: str
    many: str
    #: The name of each item, and how many of it the squad has.
    items: dict[str, int]
    points: float

    @property
    def counted(self):
        return self.one if self.count == 1 else f"{self.count} {self.many}"

    @property
    def models(self):
        return [] if self.count == 1 else [f"{self.count}x {self.one}"]

    @property
    def gear(self):
        return [f"{copies}x {name}" for name, copies in self.items.items()]


def after(joint, parts):
    return joint + ", ".join(parts) if parts else ""


def below(bullet, parts):
    return "".join(f"\n{bullet}{part}" for part in parts)


#: The top of the list, a heading, a squad, and the end.
SHAPES = {
    "battlescribe summary": (
        "+++ Border Watch (Club) [{total:,}pts] +++\n++ Army Roster [{total:,}pts] ++",
        "+ {title} [{points}pts] +",
        lambda r: f"{r.many} [{r.points}pts]" + after(": ", [*r.items, *r.models]),
        "++ Total: [{total:,}pts] ++\nCreated with BattleScribe (https://battlescribe.net)",
    ),
    "battlescribe full": (
        "++ Border Watch [{total:,}pts] ++",
        "+ {title} +",
        lambda r: (
            f"{r.many} [3 PL, {r.points}pts]\n. Categories: Core, Foot"
            + below(". ", r.models)
            + after("\n. . Selections: ", r.gear)
            + f"\n. Profiles:\n. . {r.one}: Move:4|Wounds:1"
        ),
        "",
    ),
    "new recruit": (
        "++++++\n+ FACTION KEYWORD: North\n+ TOTAL ARMY POINTS: {total}pts\n++++++",
        "",
        lambda r: (
            f"{r.count}x {r.many} ({r.points} pts)\n• {r.count}x {r.one}" + after(": ", r.items)
        ),
        "Created with newrecruit.eu v35",
    ),
    "old world builder": (
        "===\nBorder Watch [{total} pts]\n{game}, Open War\n===",
        "++ {title} [{points} pts] ++\n",
        lambda r: f"{r.counted} [{r.points} pts] " + below("- ", r.items) + "\n",
        '---\nCreated with "Old World Builder"\n\n[https://old-world-builder.com]',
    ),
    "old world builder, compact": (
        "Border Watch [{total} pts]",
        "++ {title} [{points} pts] ++",
        lambda r: f"{r.counted} [{r.points} pts]" + (after("\n(", r.items) + ")") * bool(r.items),
        "",
    ),
    "app": (
        "Border Watch ({total:,} Points)\n\nStrike Force (2,000 Points)",
        "\nBATTLELINE\n",
        lambda r: (
            f"{r.many} ({r.points} Points)" + below("  • ", r.models) + below("   ◦ ", r.gear)
        ),
        "Exported with App Version: v1.0 (1), Data Version: v1",
    ),
    "ninth age": (
        "Border Watch",
        "",
        lambda r: f"{r.points} - {r.counted}" + after(", ", r.items),
        "Total: {total}",
    ),
    "price last": (
        "Border Watch",
        "Core: {points} pts",
        lambda r: r.counted + after(": ", r.items) + f" – {r.points}",
        "Total: {total}",
    ),
    "forum": (
        "[b]Border Watch[/b]",
        "**== {title} ==**",
        lambda r: f"* {r.many} x{r.count} ({r.points})" + below("    * ", r.items),
        "{total} points",
    ),
}


def random_squad(rng, ruleset):
    unit = rng.choice(list(ruleset.units_of(None)))
    items = [key for key, gear in ruleset.gear.items() if not gear.people]
    gear = rng.sample(items, min(len(items), rng.choice([0, 0, 1, 3])))
    return Squad(unit=unit, count=rng.choice([1, 1, 5, 10, rng.randint(2, 200)]), gear=gear)


def row_of(squad, ruleset):
    unit, gear = ruleset.units[squad.unit], [ruleset.gear[item] for item in squad.gear]
    items = {str(item.name): item.copies(squad.count) for item in gear}
    points = squad_cost(squad, ruleset)
    return Row(squad.count, unit.named(1), unit.named(squad.count), items, points)


def written(shape, rows, game):
    top, heading, squad, end = SHAPES[shape]
    total = sum(row.points for row in rows)
    lines = [top.format(total=total, game=game.title)]
    for title, part in (("Van", rows[:2]), ("Rear", rows[2:])):
        lines.append(heading.format(title=title, points=sum(row.points for row in part)))
        lines += map(squad, part)
    return "\n".join([*lines, end.format(total=total)])


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("game", ["feudal", "midgard", "realms", REGIMENTS_FILE])
def test_a_random_army_comes_back_and_a_wrong_price_is_noticed(shape, game):
    rng, ruleset = random.Random(shape), ruleset_for(game)
    for language in ("en", "de") * 4:
        use_language(language)
        squads = tuple(random_squad(rng, ruleset) for _ in range(rng.randint(3, 6)))
        rows = [row_of(squad, ruleset) for squad in squads]
        arrival = read_roster(text := written(shape, rows, ruleset), {game: ruleset})
        assert (arrival.roster.squads, arrival.doubts) == (squads, []), text
        rows[0] = replace(rows[0], points=rows[0].points + 0.25)
        assert read_roster(text := written(shape, rows, ruleset), {game: ruleset}).doubts, text

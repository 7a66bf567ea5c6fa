"""The four layouts of a printed roster."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from desktop.sheets.roster.overview import (
    MOST_PROBLEMS,
    ArmyHeading,
    heading_of,
    house_note,
    ladder_of,
    limits_of,
)
from desktop.sheets.roster.rules import appendix_of, stat_glossary, tables_of
from desktop.sheets.roster.squads import (
    SquadEntry,
    SquadGroup,
    StatColumn,
    StatValue,
    columns_of,
    grouped,
    groups_of,
)
from desktop.sheets.typesetting import PageStyle, Sheet
from rulesets.army.exchange.edition import Edition
from rulesets.army.model.gear import Outfit
from rulesets.army.model.muster import count_squads
from rulesets.army.model.ruleset import Ruleset
from rulesets.battle_games import game_for, has_battles, turn_sequence
from rulesets.language import _, format_number, pgettext
from rulesets.values import AnyCase, Positive

#: A squad is never split, so it must be shorter than a page. Longer notes go to the end.
LONGEST_NOTE, MOST_NOTE_LINES, LONGEST_NAME = 500, 8, 300
MOST_EXPLAINED, LONGEST_EXPLANATION = 10, 160
#: With more rows than this, the muster adds up the squads of each unit.
MUSTER_ROWS = 60
MUSTER_COLUMNS = 20
#: With more squads than this, each is set in plain lines, which takes far less memory.
MOST_TABULATED = 1000

Data = dict[str, Any]

#: Past this, one box stands for 10, 100 or more.
MOST_BOXES = 200
_RUN, _LONGEST_RUN, _MOST_TRACKS = 5, 10, 8


@dataclass(frozen=True)
class Track:
    title: str
    #: How many boxes stand together, run by run.
    runs: Sequence[int]


def tracks_of(count: int, outfit: Outfit, ruleset: Ruleset) -> Iterator[Track]:
    pools = [
        (ruleset.stat_name(key), value)
        for key, stat in ruleset.stats.items()
        if stat.boxes and isinstance(value := outfit.profile.get(key), int) and value > 0
    ]
    if count == 1 and pools:
        yield from (_track(name, value) for name, value in pools)
        return
    pools = [(name, value) for name, value in pools if value > 1]
    sizes = [value for _name, value in pools]
    if count and pools and max(sizes) <= _LONGEST_RUN and count * sum(sizes) <= MOST_BOXES:
        for name, value in pools:
            title = _("{stat}, model by model").format(stat=name)
            yield Track(title, [value] * count)
    elif pools and count * len(pools) <= _MOST_TRACKS:
        for number in range(1, count + 1):
            for name, value in pools:
                yield _track(_("{stat} of model {number}").format(stat=name, number=number), value)
    elif count:
        yield _track(_("Losses"), count)
        for name, value in pools:
            yield _track(_("{stat} of the wounded model").format(stat=name), value)


def _track(title: str, amount: int) -> Track:
    worth = 1
    while amount > worth * MOST_BOXES:
        worth *= 10
    if worth > 1:
        title = _("{track}, {count} to a box").format(track=title, count=format_number(worth))
    full, rest = divmod(-(-amount // worth), _RUN)
    return Track(title, [_RUN] * full + [rest] * bool(rest))


class RosterStyle(PageStyle):
    layout: Annotated[Literal["full", "muster", "cards", "reference"], AnyCase] = "full"
    #: Absent: one for the full roster, two for cards and the reference.
    columns: Annotated[Positive, Field(le=2)] | None = None
    appendix: bool = False


def roster_sheet(edition: Edition, style: RosterStyle) -> Sheet:
    heading = fitted_heading(heading_of(edition, MOST_PROBLEMS if style.layout == "full" else 3))
    data: Data = {
        "words": labels(),
        "heading": heading,
        "lean": len(edition.roster.squads) > MOST_TABULATED and style.layout in ("full", "cards"),
        "columns": style.columns or (1 if style.layout == "full" else 2),
        "appendix": appendix_of(edition) if style.appendix else [],
    }
    data |= _LAYOUTS[style.layout](edition)
    return Sheet(f"roster/{style.layout}.typ", heading.title, data, style, mark=edition.mark)


def fitted_heading(heading: ArmyHeading) -> ArmyHeading:
    problems = [_shortened(problem, LONGEST_NOTE) for problem in heading.problems]
    return replace(heading, title=_shortened(heading.title), problems=problems)


def labels() -> Mapping[str, str]:
    return {
        "squad": _("Squad"),
        "models": _("Models"),
        "points": _("Points"),
        "pts": _("pts"),
        "gear": _("Gear"),
        "notes": _("Notes"),
        "ladder": _("Ladder"),
        "player": _("Player"),
        "event": pgettext("tournament", "Event"),
        "movement": _("Movement"),
        "sequence": _("Turn sequence"),
        "limits": _("Limits"),
        "appendix": _("Appendix"),
        "reference": _("Quick reference"),
        "empty": _("This army has no squads yet."),
        "changed": _("Bold values differ from the unit's own."),
    }


def _shortened(text: str, most: int = LONGEST_NAME) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def _fitting(groups: Sequence[SquadGroup]) -> Data:
    """The groups, with the notes that are too long for a squad's place moved behind them."""
    long_notes = []

    def fit(squad: SquadEntry) -> SquadEntry:
        title, notes = _shortened(squad.title), squad.notes
        if len(notes) > LONGEST_NOTE or notes.count("\n") >= MOST_NOTE_LINES:
            long_notes.append({"title": title, "text": notes})
            notes = _("See the notes at the end.")
        return replace(squad, title=title, notes=notes)

    fitted = [replace(group, squads=list(map(fit, group.squads))) for group in groups]
    return {"groups": fitted, "long_notes": long_notes}


def _full(edition: Edition) -> Data:
    columns = columns_of(edition)
    return {
        "stats": columns,
        "ladder": ladder_of(edition),
        "limits": limits_of(edition),
        **_fitting(groups_of(edition, columns)),
    }


def _cards(edition: Edition) -> Data:
    columns = columns_of(edition)
    squads, outfits = edition.roster.squads, edition.review.muster.outfits
    tracks = [
        [list(tracks_of(squads[at].count, outfits[at], edition.ruleset)) for at in positions]
        for positions in grouped(edition).values()
    ]
    groups = groups_of(edition, columns)
    if len(squads) <= MOST_TABULATED:
        explain = partial(_explained, is_hero=edition.ruleset.own_profiles)
        groups = [replace(group, squads=list(map(explain, group.squads))) for group in groups]
        groups = list(_with_movement(edition, groups))
    return {"stats": columns, "tracks": tracks, **_fitting(groups)}


def _with_movement(edition: Edition, groups: Sequence[SquadGroup]) -> Iterator[SquadGroup]:
    ruleset, outfits = edition.ruleset, edition.review.muster.outfits
    game = game_for(ruleset) if has_battles(ruleset) else None
    for group, positions in zip(groups, grouped(edition).values(), strict=True):
        squads = [
            replace(squad, movement=game.movement(outfits[at], ruleset))
            if game and outfits[at].unit
            else squad
            for at, squad in zip(positions, group.squads, strict=True)
        ]
        yield replace(group, squads=squads)


def _explained(squad: SquadEntry, *, is_hero: bool) -> SquadEntry:
    """Adds to a card what its values cannot show, such as a spell; to a hero's, everything."""
    told = [i for i in squad.gear if i.text and (is_hero or not i.has_bonus)][:MOST_EXPLAINED]
    return replace(
        squad,
        gear=[item for item in squad.gear if item not in told],
        explained=[replace(item, text=_shortened(item.text, LONGEST_EXPLANATION)) for item in told],
    )


def _muster(edition: Edition) -> Data:
    columns = columns_of(edition)[:MUSTER_COLUMNS]
    groups, remark = groups_of(edition, columns), ""
    if len(edition.roster.squads) > MUSTER_ROWS:
        remark = _("To fit on one page, the squads of each unit are added up.")
        groups = _by_unit(edition, groups, columns)
    if sum(len(group.squads) for group in groups) > MUSTER_ROWS:
        remark = _("To fit on one page, only the totals are given.")
        groups = [replace(group, squads=[]) for group in groups]
    return {"stats": columns, "condensed": remark, "groups": _fitting(groups)["groups"]}


def _by_unit(
    edition: Edition, groups: Sequence[SquadGroup], columns: Sequence[StatColumn]
) -> list[SquadGroup]:
    muster = edition.review.muster

    def added_up(unit: str, squads: Sequence[SquadEntry]) -> SquadEntry:
        tally = muster.tallies[unit]
        values = ({squad.values[at] for squad in squads} for at in range(len(columns)))
        return replace(
            squads[0],
            title=edition.ruleset.name_of(unit),
            unit=count_squads(len(squads)),
            count=format_number(tally.models),
            points=format_number(tally.points) if unit in edition.ruleset.units else "–",
            values=[same.pop() if len(same) == 1 else StatValue("…", False) for same in values],
            each="",
            long_values=[],
            gear=[],
        )

    condensed = []
    for group, positions in zip(groups, grouped(edition).values(), strict=True):
        units: dict[str, list[SquadEntry]] = {}
        for at, squad in zip(positions, group.squads, strict=True):
            units.setdefault(edition.roster.squads[at].unit, []).append(squad)
        condensed.append(replace(group, squads=[added_up(*unit) for unit in units.items()]))
    return condensed


def _reference(edition: Edition) -> Data:
    ruleset = edition.ruleset
    return {
        "game": ruleset.title,
        "sequence": turn_sequence(ruleset),
        "tables": [replace(table, rows=table.texts) for table in tables_of(edition)],
        "values": stat_glossary(ruleset, ruleset.stats),
        "house_note": house_note(),
    }


_LAYOUTS: Mapping[str, Callable[[Edition], Data]] = {
    "full": _full,
    "muster": _muster,
    "cards": _cards,
    "reference": _reference,
}

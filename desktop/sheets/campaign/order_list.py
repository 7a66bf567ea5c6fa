"""A player's choices in words, for those who type their message."""

from collections.abc import Iterable, Iterator, Sequence

from desktop.sheets.booklet import Section
from rulesets.campaign.messages.choices import Blank, Choice, Pick, RoundChoices
from rulesets.language import _, format_number


def order_sections(choices: RoundChoices) -> list[Section]:
    """An introduction, and for each kind of order its wording and what may be filled in."""
    advice = _(
        "Send the game master one message, with an order to a line. Fill in what stands in "
        "‹ ›. What stands in [ ] may be left out. A later message replaces the earlier one."
    )
    kinds: dict[tuple[str, str, str], list[Choice]] = {}
    for choice in choices.choices:
        kinds.setdefault((choice.phase, choice.kind, choice.title), []).append(choice)
    sections = [Section(_("What you can order"), text=advice)]
    for (phase, _kind, title), alike in kinds.items():
        hints = {choice.hint for choice in alike}
        named = (choices.phases[phase], title) if len(choices.phases) > 1 else (title,)
        heading = " · ".join(dict.fromkeys(named))
        hint = hints.pop() if len(hints) == 1 else ""
        sections.append(Section(heading, text=hint, points=list(_points(alike)), level=2))
    return sections


def _points(choices: Sequence[Choice]) -> Iterator[str]:
    """Choices with the same options, such as a levy in each province, are told once."""
    groups: dict[tuple[tuple[str, ...], tuple[str, ...]], list[Choice]] = {}
    for choice in choices:
        needed = (blank for blank in choice.blanks if not blank.optional)
        keys = tuple(blank.key for blank in choice.blanks)
        groups.setdefault((keys, tuple(_options(needed))), []).append(choice)
    for (_keys, options), (first, *others) in groups.items():
        yield "".join(map(_wording, first.pieces))
        if places := [_difference(other, first) for other in others]:
            yield _("Likewise: {places}").format(places="; ".join(places))
        yield from options
        for alike in zip(*(choice.blanks for choice in (first, *others)), strict=True):
            if alike[0].optional:
                yield from _options([max(alike, key=lambda blank: len(blank.picks))])
        yield from _second_marches(first)


def _wording(piece: str | Blank) -> str:
    if isinstance(piece, str):
        return piece
    gap = {"switch": "", "text": '"‹{}›"'}.get(piece.kind, "‹{}›").format(piece.title)
    words = piece.before + gap + piece.after
    return f" [{words.strip()}]" if piece.optional else words


def _difference(choice: Choice, other: Choice) -> str:
    return " ".join(
        p.strip() for p in choice.pieces if isinstance(p, str) and p not in other.pieces
    )


def _options(blanks: Iterable[Blank]) -> Iterator[str]:
    for blank in blanks:
        by_hint: dict[str, list[str]] = {}
        for pick in blank.picks:
            if blank.kind == "counts":
                by_hint.setdefault("", []).append(_counted(pick))
            elif pick.word:
                said = pick.title if pick.title.startswith(pick.word) else pick.word
                by_hint.setdefault(pick.hint, []).append(said)
        for hint, words in by_hint.items():
            yield f"‹{blank.title}›: {', '.join(words)}" + (f" – {hint}" if hint else "")


def _counted(pick: Pick) -> str:
    if pick.price:
        return f"{pick.word} ({format_number(pick.price)} {pick.currency})"
    units = pick.word if pick.most == 1 else pick.plural
    return _("up to {count} {units}").format(count=pick.most, units=units)


def _second_marches(choice: Choice) -> Iterator[str]:
    for pick in (pick for blank in choice.blanks for pick in blank.picks):
        if pick.then:
            goals = [p.word for b in pick.then.blanks for p in b.picks if p.province is not None]
            words = _("From {province} on to: {goals}")
            yield words.format(province=pick.word, goals=", ".join(goals))

"""All that a player can order in the coming round, as data from which a message is put together."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from rulesets.campaign.messages.envelopes import Line
from rulesets.campaign.messages.part import as_it_stands
from rulesets.campaign.messages.phrases import Phrase, Piece
from rulesets.campaign.messages.reading import Reader
from rulesets.campaign.messages.rehearsal import Rehearsal
from rulesets.campaign.messages.terms import ARMY_LIST, TEXT, Units
from rulesets.campaign.messages.writing import heading, mark_line
from rulesets.campaign.model.order import Form
from rulesets.campaign.views.knowledge import Knowledge
from rulesets.campaign.views.marches import Marches
from rulesets.campaign.views.offers import Offers
from rulesets.forms import Input, Option
from rulesets.language import _
from rulesets.problems import Refusal


@dataclass(frozen=True)
class Pick:
    """One of the things that a `Blank` offers."""

    title: str
    #: What it writes. Empty: the blank is left out. In `counts` it follows the number 1.
    word: str
    hint: str = ""
    #: In `counts`: what follows other numbers, the most, what one costs, and the number at first.
    plural: str = ""
    most: int = 0
    price: int = 0
    currency: str = ""
    start: int = 0
    province: int | None = None
    #: Of a march's goal: the force's next march in this round, from there.
    then: "Choice | None" = None


@dataclass(frozen=True)
class Blank:
    """A part of a line that the player fills in. It writes `before`, its words, and `after`.

    `choice` writes one pick's word, `counts` writes `3 Archers, 1 General`, `number` its digits,
    and `text` the text in straight quotes, with ` ¶ ` for a line break. `code` is a roster's share
    code. A `switch` has no words. An `optional` one writes nothing while it is empty, 0 or off.
    """

    key: str
    title: str
    kind: str
    before: str
    after: str
    optional: bool
    hint: str = ""
    picks: Sequence[Pick] = ()
    #: The position of a `choice`'s pick, or else the value. For `counts` see the picks.
    start: Any = None
    least: int = 0
    most: int = 0

    def write(self, value: Any = None) -> str:
        """`value` is like `start`. For `counts` it is a number for each pick."""
        value = self.start if value is None else value
        words = str(value or "")
        if self.kind == "choice":
            value = words = self.picks[value].word
        elif self.kind == "counts":
            counted = zip(value or [pick.start for pick in self.picks], self.picks, strict=True)
            value = words = ", ".join(
                f"{n} {p.plural if n > 1 else p.word}" for n, p in counted if n
            )
        elif self.kind == "text":
            words = '"' + " ¶ ".join(words.splitlines()) + '"'
        elif self.kind in ("number", "switch"):
            words = str(value) if self.kind == "number" else ""
        return "" if self.optional and not value else self.before + words + self.after


@dataclass(frozen=True)
class Choice:
    """One line that a player can write."""

    #: The phrase's id, such as `march`.
    kind: str
    title: str
    hint: str
    #: Empty for a standing answer.
    phase: str
    province: int | None
    #: The key of the force that it is about, if any.
    force: str
    pieces: Sequence[str | Blank]
    #: Whether it takes the place of an earlier line of its kind, about the same force.
    once: bool = False

    @property
    def blanks(self) -> list[Blank]:
        return [piece for piece in self.pieces if isinstance(piece, Blank)]

    def line(self, values: Mapping[str, Any] | None = None) -> str:
        """The line with these values by the blanks' keys. The others keep their `start`."""
        given = values or {}
        return "".join(p if isinstance(p, str) else p.write(given.get(p.key)) for p in self.pieces)


@dataclass(frozen=True)
class RoundChoices:
    """A message is the `heading`, a line for each order, and the `mark`."""

    heading: str
    mark: str
    #: The titles of the phases that have choices, by their ids. The last is for standing answers.
    phases: Mapping[str, str]
    choices: Sequence[Choice]
    #: What the player can spend, by the titles that the picks give as their `currency`.
    stock: Mapping[str, int]
    #: A whole message with one order of each usual kind.
    example: str


def _example_lines(start: Rehearsal, choices: Sequence[Choice]) -> list[str]:
    """A line of each usual kind, such that all of them together are possible."""
    lines: list[str] = []
    for kind in start.rules.examples:
        for choice in [choice for choice in choices if choice.kind == kind][:5]:
            if (values := _example_values(choice)) is not None:
                tried = [*lines, choice.line(values)]
                if not any(
                    line.refusal for line in Reader(start.fork(), [*map(Line, tried)]).read()
                ):
                    lines = tried
                    break
    return lines


def _example_values(choice: Choice) -> dict[str, Any] | None:
    values = {}
    for blank in (blank for blank in choice.blanks if not blank.optional):
        first = next((pick for pick in blank.picks if pick.most), None)
        if blank.kind in ("text", "code") or (blank.kind == "counts" and not first):
            return None
        if blank.kind == "counts" and not any(pick.start for pick in blank.picks):
            values[blank.key] = [int(pick is first) for pick in blank.picks]
    return values


def round_choices(known: Knowledge, tag: str) -> RoundChoices:
    """Lists what the viewer, a player, can order from now to the end of the round."""
    rehearsal, world = Rehearsal(known), known.world
    start, first_line, choices = rehearsal.fork(), heading(rehearsal.names), []
    for phase in rehearsal.phases:
        rehearsal.go_to(phase)
        if any(phrase.phase == phase for phrase in rehearsal.rules.phrases):
            choices += _choices(rehearsal, list(_forms(rehearsal)), phase)
    if rehearsal.phases:
        standing = rehearsal.rules.standing_forms(world, rehearsal.player)
        choices += _choices(rehearsal, list(standing), "")
    titles = {phase.id: phase.title for phase in world.book.game.phases()}
    phases = {choice.phase: titles.get(choice.phase, _("Standing answers")) for choice in choices}
    resources, stock = world.book.resources, world.seat(rehearsal.player).stock
    held = {resources[key]: amount for key, amount in stock.items() if key in resources}
    mark = mark_line(tag)
    example = "\n".join((first_line, *_example_lines(start, choices), mark))
    return RoundChoices(first_line, mark, phases, choices, held, example)


def _forms(rehearsal: Rehearsal) -> Iterator[Form]:
    world, player, offers = rehearsal.draft, rehearsal.player, Offers(rehearsal.known)
    general = offers.forms()
    yield from general
    posts = {id for id, force in world.all_forces() if force.owner == player}
    for province in sorted(posts.union(world.lands(player)), key=world.place):
        forms = offers.orders_at(province)
        yield from (form for form in forms if all(form.makes is not g.makes for g in general))


def _choices(rehearsal: Rehearsal, forms: Sequence[Form], phase: str) -> list[Choice]:
    return [
        _choice(rehearsal, form, phrase)
        for form in forms
        for phrase in rehearsal.rules.phrases
        if (phrase.makes, phrase.phase) == (form.makes, phase)
        and all(form.given.get(key) == value for key, value in phrase.fixed.items())
    ]


def _choice(rehearsal: Rehearsal, form: Form, phrase: Phrase) -> Choice:
    inputs, pieces = {input.key: input for input in form.inputs}, list[str | Blank]()
    for piece in phrase.pieces:
        if piece.key in inputs:
            blank = _blank(rehearsal, phrase, piece, inputs[piece.key])
            if form.is_march and inputs[piece.key].kind == "province":
                blank = replace(blank, picks=list(_goals(rehearsal, form, piece, blank.picks)))
            pieces.append(blank)
        elif piece.key in form.given or not piece.key:
            pieces.append(phrase.write_piece(piece, form.given.get(piece.key), rehearsal.names))
    about = phrase.phase, form.province, form.force
    return Choice(
        phrase.id, form.title, form.hint, *about, pieces, phrase.id in rehearsal.rules.once
    )


def _blank(rehearsal: Rehearsal, phrase: Phrase, piece: Piece, input: Input) -> Blank:
    term, names = phrase.terms[piece.key], rehearsal.names

    def pick(option: Option) -> Pick:
        if isinstance(term, Units):
            word, plural = (term.word(option.id, count, names) for count in (1, 2))
            start = 0 if piece.optional else input.start.get(option.id, 0)
            facts = option.most, option.price, option.currency, start
            return Pick(option.title, word, option.hint, plural, *facts)
        is_left_out = piece.optional and option.id == phrase.default(piece.key)
        word = "" if is_left_out else term.write(option.id, names)
        province = option.id if input.kind == "province" else None
        return Pick(option.title, word, option.hint, province=province)

    kind: str = "text" if term is TEXT else "code" if term is ARMY_LIST else input.kind
    kind, ids = kind.replace("province", "choice"), [option.id for option in input.options]
    start = {"counts": None, "code": ""}.get(kind, input.start)
    if kind == "choice":
        start = ids.index(start) if start in ids else 0
    picks = [pick(option) for option in input.options]
    words = input.key, input.title, kind, piece.before, piece.after, piece.optional, input.hint
    return Blank(*words, picks, start, input.least, input.most)


def _goals(rehearsal: Rehearsal, form: Form, piece: Piece, picks: Iterable[Pick]) -> Iterator[Pick]:
    """Adds what would happen at a march's goals, and where the force could go on from there."""
    marches, destinations = Marches(rehearsal.known), rehearsal.known.destinations(form.force)
    later = rehearsal.phases[rehearsal.phases.index(rehearsal.draft.state.phase) + 1 :]
    again = (p for p in rehearsal.rules.phrases if p.makes is form.makes and p.phase in later)
    phrase = next(again, None)
    for pick in picks:
        target = pick.province or 0
        then = _next_march(rehearsal.fork(), form, piece, target, phrase) if phrase else None
        yield replace(pick, hint=marches.describe(form.force, destinations[target]), then=then)


def _next_march(
    ahead: Rehearsal, form: Form, piece: Piece, target: int, phrase: Phrase
) -> Choice | None:
    order = form.order({piece.key: target})
    with suppress(Refusal):
        ahead.give(order)
        ahead.go_to(phrase.phase)
        moved = order.but(force=f"{target}/{form.force.partition('/')[2]}")
        key = getattr(as_it_stands(ahead.draft, moved), "force", "")
        onward = Marches(ahead.known).form(key)
        if any(input.options for input in onward.inputs if input.kind == "province"):
            return _choice(ahead, onward, phrase)
    return None

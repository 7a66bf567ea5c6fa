"""Understanding the lines of one message, from its sender's knowledge alone."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from rulesets.campaign.messages.envelopes import Line
from rulesets.campaign.messages.names import Patience, key_of, slips_between, words_in
from rulesets.campaign.messages.phrases import Phrase
from rulesets.campaign.messages.rehearsal import Rehearsal
from rulesets.campaign.messages.terms import QUOTES, TEXT
from rulesets.campaign.messages.vocabulary import Typed
from rulesets.campaign.model.message import MessageLine
from rulesets.campaign.model.order import Order
from rulesets.campaign.orders.kinds import order_kinds
from rulesets.language import _, format_list
from rulesets.problems import Refusal, nearest

_MOST_WRAPS, _MOST_WORDS = 8, 80
#: Failed tries in one message, after which the rest of it is not read.
_MOST_FAILURES = 500
_NOTHING = re.compile(r"(i |ich )?passe?|none|nothing|no orders|done|keine( befehle)?|fertig")
#: How people start what only the game master can do.
_RULINGS = re.compile(r"(set|give|grant|add|remove|place|resolve|setze|gib|entferne)\b")


class _Understood(NamedTuple):
    phrase: Phrase
    order: Order
    has_slip: bool


def _typed(text: str) -> Typed:
    return Typed(text, tuple(words_in(text[: _MOST_WORDS * 20])[:_MOST_WORDS]))


class Reader:
    """Reads phase by phase, and tries each order out, so that a later one can build on it."""

    def __init__(self, rehearsal: Rehearsal, lines: Sequence[Line]) -> None:
        self._rehearsal, self._names, self._lines = rehearsal, rehearsal.names, lines
        self._phrases = rehearsal.rules.phrases
        self._openings = {k: word for p in self._phrases for k, word in p.openings.items()}
        self._typed = [_typed(line.text) for line in lines]
        self._unread = dict.fromkeys(at for at, typed in enumerate(self._typed) if typed.words)
        self._faults: dict[int, str] = {}
        self._patience, self._tries = Patience(), Patience(_MOST_FAILURES)
        #: The phases after which the rehearsal may differ from what will happen.
        self._open_phases: set[str] = set()
        self._is_sure = True
        self._orders: list[MessageLine] = []
        self._refused: dict[int, MessageLine] = {}

    def read(self) -> list[MessageLine]:
        """The refused lines, the standing answers, and then the orders phase by phase."""
        rehearsal = self._rehearsal
        for phase in ("", *rehearsal.phases):
            if phase:
                rehearsal.go_to(phase)
            for _pass in range(2):  # a line may use a name that a later one gives
                self._read_phase([phrase for phrase in self._phrases if phrase.phase == phase])
            self._is_sure &= phase not in self._open_phases
        for at in list(self._unread):
            if at in self._unread and not self._is_chatter(at):
                self._refused[at] = MessageLine(
                    typed=self._lines[at].text, refusal=self._explain(at)
                )
        return [*(self._refused[at] for at in sorted(self._refused)), *self._orders]

    def _read_phase(self, phrases: Sequence[Phrase]) -> None:
        openings = {key for phrase in phrases for key in phrase.openings}
        for at in list(self._unread):
            if at not in self._unread or self._opening(at) not in openings or self._is_an_end(at):
                continue
            tries = self._tries.left
            for count, text in self._joinings(at):
                if not self._tries.allows():
                    excuse = _("It is not read, as too many other lines are not understood.")
                    self._faults.setdefault(at, excuse)
                    break
                try:
                    found = self._understand(_typed(text), phrases, is_joined=count > 1)
                except Refusal as refusal:
                    self._faults.setdefault(at, str(refusal))
                    continue
                if found:
                    self._tries.left = tries
                    for each in range(at, at + count):
                        self._unread.pop(each, None)
                    self._try_out(at, text, found)
                    break

    def _opening(self, at: int) -> str:
        return self._typed[at].words[0].plain

    def _is_an_end(self, at: int) -> bool:
        """Whether the line before it is only the first word of an order."""
        is_alone = at - 1 in self._unread and len(self._typed[at - 1].words) == 1
        return is_alone and self._lines[at].runs_on and self._opening(at - 1) in self._openings

    def _joinings(self, at: int) -> Iterator[tuple[int, str]]:
        """The line with those that it may be wrapped over. The likeliest comes first."""
        end = likely = at + 1
        while end < min(at + _MOST_WRAPS, len(self._lines)) and self._lines[end].runs_on:
            if self._typed[end].words and end not in self._unread:
                break
            starts = self._typed[end].words and self._opening(end) in self._openings
            likely += likely == end and (not starts or self._is_an_end(end))
            end += 1
        for stop in (*range(likely, at, -1), *range(likely + 1, min(likely + 2, end) + 1)):
            yield stop - at, " ".join(line.text for line in self._lines[at:stop])

    def _understand(
        self, typed: Typed, phrases: Sequence[Phrase], *, is_joined: bool = False
    ) -> _Understood | None:
        """`None` if no wording fits. Raises a `Refusal` if one does, but its names do not."""
        splits = [(phrase, split) for phrase in phrases for split in phrase.splits(typed)]
        self._tries.left -= len(splits) // 4
        if is_joined:
            splits = [(p, split) for p, split in splits if not _has_open_text(p, split)]
        faults: list[tuple[int, Refusal]] = []
        for patience in (None, self._patience):
            self._names.patience, faults = patience, []
            readings: list[_Understood] = []
            for phrase, split in splits:
                values, refusals = self._values(phrase, split)
                if refusals:
                    faults.append((len(values) - len(refusals), refusals[0]))
                else:
                    order = phrase.order(values, self._names.player)
                    readings.append(_Understood(phrase, order, patience is not None))
            if any(other.order != readings[0].order for other in readings) and patience:
                raise Refusal(_("This line can be read in more than one way."))
            if readings:
                return readings[0]
        if faults and not is_joined:
            raise max(faults, key=lambda fault: fault[0])[1]
        return None

    def _values(
        self, phrase: Phrase, split: dict[str, Typed]
    ) -> tuple[dict[str, object], list[Refusal]]:
        values, refusals = {}, []
        for key, words in split.items():
            try:
                values[key] = phrase.terms[key].read(words, self._names)
            except Refusal as refusal:
                refusals.append(refusal)
        return values, refusals

    def _try_out(self, at: int, text: str, found: _Understood) -> None:
        phrase, order, has_slip = found
        read_as = phrase.write(order, self._names) if has_slip else ""
        line = MessageLine(typed=text, phrase=phrase.id, read_as=read_as)
        try:
            if phrase.phase:
                self._rehearsal.give(order)
        except Refusal as refusal:
            if self._is_sure:
                self._refused[at] = MessageLine(typed=text, refusal=str(refusal))
                return
            line = line.but(doubt=str(refusal))
        if phrase.settled_in:
            self._open_phases.add(phrase.settled_in)
        values = order.model_dump(mode="json", exclude_defaults=True, exclude={"player"})
        self._orders.append(line.but(values=values))

    def _is_chatter(self, at: int) -> bool:
        line, words = self._lines[at], self._typed[at].words
        if _NOTHING.fullmatch(self._typed[at].key):
            return True
        if line.is_aside:
            opening = self._meant_opening(at) if words[0].start < 2 else None
            return opening is None or not (self._names_something(at) or at in self._faults)
        is_last = at + 1 == len(self._lines) or self._lines[at + 1].is_aside
        is_name = len(words) < 3 and line.text.istitle() and not any(map(str.isdigit, line.text))
        return is_last and is_name and not (self._meant_opening(at) or self._names_something(at))

    def _names_something(self, at: int) -> bool:
        typed, names = self._typed[at], self._names
        spans = (typed.part(i, i + n).key for i in range(len(typed.words)) for n in (1, 2, 3))
        return any(key in names.provinces or key in names.armies for key in spans)

    def _meant_opening(self, at: int) -> str | None:
        """The first word of an order that the line starts with, give or take a slip."""
        word = self._opening(at)[:30]
        alike = (key for key in self._openings if len(key) > 3 and len(set(key) ^ set(word)) < 3)
        near = (key for key in alike if slips_between(word, key) < 2)
        return word if word in self._openings else next(near, None)

    @cached_property
    def _rulings(self) -> dict[str, str]:
        """The titles of the game master's orders, by how a line would start with them."""
        kinds = order_kinds(self._rehearsal.draft.book).items()
        return {
            f"{key_of(words)} ": _(kind.title)
            for id, kind in kinds
            if not kind.for_players
            for words in (id, kind.title, _(kind.title))
        }

    def _explain(self, at: int) -> str:
        if at in self._faults:
            return self._faults[at]
        typed, opening = self._typed[at], self._meant_opening(at)
        for start, title in self._rulings.items():
            if f"{typed.key} ".startswith(start):
                return _("Only the game master can give the order “{order}”.").format(order=title)
        if not opening and _RULINGS.match(typed.key):
            return _("Only the game master can give such an order.")
        unclear = _("This line is not understood.")
        if not self._patience.allows() or self._tries.left < 0:
            return unclear
        opening = opening or nearest(self._opening(at), self._openings)
        phrases = [p for p in self._phrases if opening is None or opening in p.openings]
        if opening and all(p.phase not in ("", *self._rehearsal.phases) for p in phrases):
            return _("The time for this order has passed in this round.")
        if meant := self._with_another_opening(typed, phrases):
            return f"{unclear} " + _("Did you mean {name}?").format(name=_quoted(meant))
        usual = [p for p in phrases if opening or p.id in self._rehearsal.rules.examples]
        outlines = dict.fromkeys(_quoted(phrase.outline) for phrase in usual)
        advice = _("Write {wordings}.") if outlines else ""
        return f"{unclear} {advice.format(wordings=format_list(outlines, either=True))}".strip()

    def _with_another_opening(self, typed: Typed, phrases: Sequence[Phrase]) -> str:
        """The order that the line would be, if it started with the right word."""
        for phrase in sorted(phrases, key=lambda phrase: TEXT in phrase.terms.values()):
            for word in phrase.openings.values():
                mended = _typed(word + typed.line[typed.words[0].end :])
                with suppress(Refusal):
                    if found := self._understand(mended, [phrase]):
                        return phrase.write(found.order, self._names)
        return ""


def _quoted(text: str) -> str:
    return _("“{text}”").format(text=text)


def _has_open_text(phrase: Phrase, split: dict[str, Typed]) -> bool:
    """Whether it ends in a text without quotes, which would swallow whatever line follows."""
    texts = (t.line[t.after :].strip(":,. ") for k, t in split.items() if phrase.terms[k] is TEXT)
    return any(not (text[:1] in QUOTES and text[-1:] in QUOTES) for text in texts)

"""The headings and totals of a list, and which squads the points of each may cover."""

import re
from fractions import Fraction

from rulesets.army.exchange.parsed_list import ParsedList, StatedSum
from rulesets.army.exchange.price_words import NUMBER, number_of
from rulesets.army.exchange.words import any_of


class ListSums:
    def __init__(self, draft: ParsedList) -> None:
        self._draft = draft
        #: Each heading: its frame, the position of its first squad, and the points that it states.
        self._headings: list[tuple[str, int, StatedSum | None]] = []
        self._totals: list[StatedSum] = []
        #: The position of the first squad after the latest heading or total.
        self._start = 0

    def add_heading(self, line: int, frame: str, prices: list[Fraction], *, is_title: bool) -> None:
        self._start = len(self._draft.entries)
        stated = StatedSum(line, prices, [], may_be_limit=is_title) if prices else None
        frame = "title" if is_title and not frame.startswith("+") else frame
        self._headings.append((frame, self._start, stated))

    def add_sum(self, line: int, text: str, *, is_total: bool) -> None:
        """Notes the points of the army, of the squads since the last heading, or of the last."""
        end = len(self._draft.entries)
        named = re.search(rf"(?i)({NUMBER})(?: ?/ ?(?:{NUMBER}))? ?{any_of('pts')}\b", text)
        if number := named or re.search(f"({NUMBER})", text):
            spans = [(self._start, end), (end - 1, end)][: 1 if is_total else 2]
            stated = StatedSum(line, [number_of(number[1])], spans if end else [])
            stated.may_be_models, stated.may_be_limit = not named, not (is_total or end)
            self._totals.append(stated)
            self._start = end if is_total else self._start

    def close(self) -> None:
        """Hands the sums to the list, now that the number of its squads is known."""
        end = following = len(self._draft.entries)
        next_of_frame: dict[str, int] = {}
        for frame, start, stated in reversed(self._headings):
            if stated:
                stated.spans = [(start, next_of_frame.get(frame, end)), (start, following)]
                if stated.may_be_limit:  # a title stands above the whole army
                    stated.spans.insert(0, (start, end))
                self._draft.sums.append(stated)
            following = next_of_frame[frame] = start
        for stated in self._totals:
            if len(self._totals) == len(stated.spans) == 1:
                # The only total is the whole army's.
                stated.spans.clear()
            stated.spans.insert(0 if stated is self._totals[-1] else 1, (0, end))
            self._draft.sums.append(stated)

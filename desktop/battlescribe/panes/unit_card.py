"""The profiles, rules and keywords of a unit, a force or an option, as modified."""

import html
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame, QTextBrowser

from desktop.widgets.theme import colours
from rulesets.battlescribe.advice.words import title_of
from rulesets.battlescribe.evaluation.answers import keywords_of
from rulesets.battlescribe.evaluation.details import profiles_of, rules_of
from rulesets.battlescribe.evaluation.nodes import Node, SelectionNode
from rulesets.battlescribe.marks import spans_of
from rulesets.battlescribe.roster.model import Profile
from rulesets.language import _
from rulesets.problems import Refusal

#: A longer value gets a line of its own, and no column.
_WIDEST_IN_A_COLUMN = 12


@lru_cache(maxsize=2000)  # an edit leaves most of a card as it was
def _text(text: str) -> str:
    """The text as HTML. Only New Recruit's marks for emphasis have an effect."""
    parts = []
    for span in spans_of(text.strip()):
        part = html.escape(span.text.upper() if span.capitals else span.text)
        part = f"<i>{part}</i>" if span.italic else part
        parts.append(f"<b>{part}</b>" if span.bold else part)
    return "".join(parts).replace("\n", "<br>")


def _table(kind: str, profiles: Sequence[Profile]) -> Iterator[str]:
    theme = colours()
    rows = [
        (each.name, {c.name: c.value.strip() for c in each.characteristics}) for each in profiles
    ]
    names = list(dict.fromkeys(name for _name, values in rows for name in values))
    wide = [n for n in names if any(len(v.get(n, "")) > _WIDEST_IN_A_COLUMN for _n, v in rows)]
    narrow = [n for n in names if n not in wide and any(v.get(n) for _n, v in rows)]
    if wide and len(wide) > len(narrow):
        narrow, wide = [], names

    def cells(values: Iterable[str]) -> str:
        return "".join(f'<td align="center">{_text(value)}</td>' for value in values)

    yield '<table width="99%" cellspacing="0" cellpadding="2" style="margin-top: 6px">'
    yield f'<tr bgcolor="{theme.band}" style="color: {theme.muted}">'
    yield f"<td>{_text(kind)}</td>{cells(narrow)}</tr>"
    for name, values in rows:
        yield f"<tr><td><b>{_text(name)}</b></td>{cells(values.get(n, '') for n in narrow)}</tr>"
        for key in (key for key in wide if values.get(key, "") not in ("", "-")):
            title = f'<span style="color: {theme.muted}">{_text(key)}:</span> '
            text = (title if len(names) > 1 else "") + _text(values[key])
            yield f'<tr><td colspan="{len(narrow) + 1}" style="padding-left: 10px">{text}</td></tr>'
    yield "</table>"


def _has_numbers(profile: Profile) -> bool:
    return sum(each.value[:1].isdigit() for each in profile.characteristics) > 1


def details_html(nodes: Sequence[Node]) -> str:
    """The profiles by their type and the rules of these nodes, each once."""
    try:
        profiles = {(p.name, p.characteristics): p for p in chain(*map(profiles_of, nodes))}
        rules = dict.fromkeys((r.name, r.description) for r in chain(*map(rules_of, nodes)))
    except Refusal as refusal:
        return f"<p>{_text(str(refusal))}</p>"
    by_type: dict[str, list[Profile]] = {}
    for profile in profiles.values():
        by_type.setdefault(profile.type_name, []).append(profile)
    # Tables of numbers come before those of text, since they are looked at most.
    ordered = sorted(by_type.items(), key=lambda pair: not _has_numbers(pair[1][0]))
    parts = [part for kind, alike in ordered for part in _table(kind, alike)]
    for name, text in rules:
        parts.append(f'<p style="margin: 6px 2px 0"><b>{_text(name)}</b> {_text(text)}</p>')
    return "".join(parts)


class UnitCard(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Unit Card"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabChangesFocus(True)
        self.setOpenLinks(False)
        # A bar that comes and goes would have each page laid out twice.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setPlaceholderText(_("Select a unit to see its values."))
        self._shown: tuple[Node | None, str] = None, ""
        self._html = ""

    def follow(self, node: Node | None, remark: str = "") -> None:
        before, self._shown = self._shown[0], (node, remark)
        page = self._page(node, remark) if node else ""
        if page != self._html:
            is_same = node and before and node.id == before.id != ""
            place = self.verticalScrollBar().value() if is_same else 0
            self._html = page
            self.setHtml(page)
            self.verticalScrollBar().setValue(place)

    def _page(self, node: Node, remark: str) -> str:
        theme, is_selection = colours(), isinstance(node, SelectionNode)
        keywords = keywords_of(node) if isinstance(node, SelectionNode) else []
        lines = {theme.muted: ", ".join(keywords), theme.gold: remark}
        return (
            f'<p style="margin: 0 2px; font-size: large"><b>{html.escape(title_of(node))}</b></p>'
            + "".join(
                f'<p style="margin: 2px; color: {colour}">{_text(line)}</p>'
                for colour, line in lines.items()
                if line
            )
            + details_html([node, *node.below()] if is_selection else [node])
        )

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.follow(*self._shown)

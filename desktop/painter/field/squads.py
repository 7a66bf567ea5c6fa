"""Paints squads as blocks of little models, and the plaques with their names."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter

from desktop.painter.field.scene import LIVERIES, Frame, Look, Unit
from desktop.painter.field.sprites import blank, stand
from desktop.painter.ink import pen, thinned
from rulesets.battle.state import Role
from rulesets.language import format_number

#: A model's height, in widths of its base.
_HEIGHTS: dict[Look, float] = {"riders": 1.35, "artillery": 1.1, "vehicle": 1.1, "hero": 1.7}
_USUAL_HEIGHT = 1.9
#: More than these would be dots: a larger block shows fewer, larger models.
_MOST_MODELS = 200
_LETTERS, _PLAQUE_HEIGHT, _LONGEST_NAME, _SIGN = 11, 16, 120, 12
#: In pixels, how much wider than its block a plaque on it may be.
_OVERHANG = 12
#: In pixels: the cells of the grid on which plaques look for room.
_CELL = 2
#: With more squads in view, a name that is wider than its block waits for a closer zoom.
_MOST_NAMES = 36


def plaque_font(size: int = _LETTERS) -> QFont:
    font = QFont()
    font.setPixelSize(size)
    font.setBold(True)
    return font


def paint_block(painter: QPainter, unit: Unit, rect: QRectF) -> None:
    size = round(rect.width()), round(rect.height())
    shape = unit.role, unit.look, unit.files, unit.count, unit.models, unit.guests
    image, margin = _block(*shape, *size, painter.device().devicePixelRatioF())
    painter.drawImage(round(rect.left() - margin), round(rect.top() - margin), image)


@lru_cache(maxsize=256)
def _block(
    role: Role,
    look: Look,
    files: int,
    count: int,
    models: int,
    guests: tuple[Look, ...],
    width: int,
    height: int,
    dots: float,
) -> tuple[QImage, int]:
    """The picture of a block, and the margin around it into which its models rise."""
    if count > _MOST_MODELS:
        share = _MOST_MODELS / count
        files, count, models = ceil(files * share**0.5), _MOST_MODELS, ceil(models * share)
    livery, ranks = LIVERIES[role], ceil(count / files)
    across, down = width / files, height / ranks
    size = max(min(across, down) * _HEIGHTS.get(look, _USUAL_HEIGHT), 28 if count == 1 else 0)
    margin = ceil(max(size, 26))
    image = blank(width + 2 * margin, height + 2 * margin, dots)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(margin, margin)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(thinned("black", 0.28))
        painter.drawRoundedRect(QRectF(1, 2, width + 1, height + 1), 3, 3)
        painter.setPen(pen(livery.edge, 1.5))
        painter.setBrush(QColor(livery.tray))
        painter.drawRoundedRect(QRectF(0, 0, width, height), 2.5, 2.5)
        # The rear ranks empty first, from their ends.
        order = sorted(range(files), key=lambda file: abs(file - (files - 1) / 2))
        places = [(at // files, order[at % files]) for at in range(models)]
        rows = [(rank if role == "attacker" else ranks - 1 - rank, file) for rank, file in places]
        for row, file in sorted(rows):
            stand(painter, look, QPointF((file + 0.5) * across, (row + 0.8) * down), size, livery)
        for at, guest in enumerate(guests[:3]):
            foot = QPointF(width * (at + 1) / (min(len(guests), 3) + 1), height)
            painter.setPen(pen(livery.edge, 1))
            painter.setBrush(QColor("#fff7d6"))
            painter.drawEllipse(foot - QPointF(0, 9), 12, 12)
            stand(painter, guest, foot, 26, livery)
    return image, margin


def _name(unit: Unit) -> str:
    metrics, name = QFontMetricsF(plaque_font()), " ".join(unit.title.split())
    return metrics.elidedText(name, Qt.TextElideMode.ElideRight, _LONGEST_NAME)


def plaque_texts(unit: Unit) -> tuple[str, str]:
    """What its plaque says, in full and where there is no room."""
    if unit.count == 1:
        return _name(unit), ""
    number = format_number(unit.models)
    return f"{number} {_name(unit)}", number


@lru_cache(maxsize=512)
def _plaque(role: Role, look: Look, text: str, dots: float) -> QImage:
    livery, width = LIVERIES[role], _plaque_width(text)
    image = blank(width, _PLAQUE_HEIGHT, dots)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen("#1d1810", 1))
        painter.setBrush(QColor(livery.base))
        rect, corner = QRectF(0.5, 0.5, width - 1, _PLAQUE_HEIGHT - 1), 7 * (role == "defender")
        painter.drawRoundedRect(rect, corner, corner)
        painter.setPen(QColor(livery.writing))
        painter.setFont(plaque_font())
        painter.drawText(rect.adjusted(_SIGN + 2, 0, 0, 0), Qt.AlignmentFlag.AlignCenter, text)
        sign = replace(livery, coat=livery.writing)
        stand(painter, f"sign-{look}", QPointF(4 + _SIGN / 2, _SIGN), _SIGN, sign)
    return image


def _plaque_width(text: str) -> int:
    return ceil(QFontMetricsF(plaque_font()).horizontalAdvance(text)) + _SIGN + (11 if text else 8)


def paint_plaque(painter: QPainter, unit: Unit, text: str, rect: QRectF) -> None:
    image = _plaque(unit.role, unit.look, text, painter.device().devicePixelRatioF())
    painter.drawImage(round(rect.left()), round(rect.top()), image)


def place_plaques(
    units: Sequence[Unit], frame: Frame, room: QRectF
) -> Mapping[int, tuple[str, QRectF]]:
    """A text and a place beside its block for each plaque, where it covers nothing if possible."""
    taken = np.zeros((ceil(room.height() / _CELL) + 1, ceil(room.width() / _CELL) + 1), bool)

    def cells(rect: QRectF) -> tuple[slice, slice]:
        at = rect.translated(-room.topLeft())
        ends = [
            max(round(edge / _CELL), 0) for edge in (at.top(), at.bottom(), at.left(), at.right())
        ]
        return slice(*ends[:2]), slice(*ends[2:])

    blocks = {unit.id: frame.rect(unit.box) for unit in units}
    for rect in blocks.values():
        taken[cells(rect.adjusted(0, -4, 0, 0))] = True
    placed: dict[int, tuple[str, QRectF]] = {}
    shown = [unit for unit in units if room.intersects(blocks[unit.id])]
    for unit in sorted(shown, key=lambda each: (each.count == 1, each.box.width)):
        block, (full, short) = blocks[unit.id], plaque_texts(unit)
        text = full if _plaque_width(full) <= block.width() + _OVERHANG else short
        is_named = text == full or len(shown) <= _MOST_NAMES
        tries = [(full, rect) for rect in _places(unit, block, full) if is_named]
        tries += [(short, rect) for rect in _places(unit, block, short)[:2] if text == short]
        free = (one for one in tries if room.contains(one[1]) and not taken[cells(one[1])].any())
        on_top = QRectF(0, 0, _plaque_width(text), _PLAQUE_HEIGHT)
        on_top.moveCenter(block.center())
        if (found := next(free, None)) or unit.count > 1:
            placed[unit.id] = found or (text, on_top)
            taken[cells(placed[unit.id][1])] = True
    return placed


def _places(unit: Unit, block: QRectF, text: str) -> list[QRectF]:
    """Behind the block, before it, then at its flanks.

    A name that fits on the block never stands at a flank, where it would seem to be a neighbour's.
    """
    width, height = _plaque_width(text), _PLAQUE_HEIGHT
    below, above = block.bottom() + 2, block.top() - height - (12 if unit.count == 1 else 7)
    lines = (below, above) if unit.role == "attacker" else (above, below)
    starts = block.center().x() - width / 2, block.left(), block.right() - width
    corners = [(x, y) for x in starts for y in lines]
    beside = block.center().y() - height / 2
    if width > block.width() + _OVERHANG:
        corners += (block.right() + 3, beside), (block.left() - width - 3, beside)
    return [QRectF(x, y, width, height) for x, y in corners]

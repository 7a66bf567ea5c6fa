"""Colours, fonts and icons, light and dark."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QIcon,
    QIconEngine,
    QPainter,
    QPalette,
    QPixmap,
    QPixmapCache,
)
from PySide6.QtWidgets import QApplication, QMainWindow

import resources
from desktop.preferences import preference


@dataclass(frozen=True)
class Colours:
    window: str
    #: Lists, fields and cards.
    base: str
    #: Headings within a list, and empty parts of a bar.
    band: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    #: A pale accent, on which the usual text can be read.
    tint: str
    gold: str
    good: str
    bad: str


#: Of the tools' handles on a map. A light edge around a strong core shows on any map theme.
HANDLE, HANDLE_LIGHT, HANDLE_DARK = "#c62f22", "#fffaf0", "#25211b"

LIGHT = Colours(
    window="#f1ede4",
    base="#fffdf9",
    band="#e7e0d1",
    line="#cfc6b4",
    text="#25211b",
    muted="#6d6557",
    accent="#2d5a88",
    on_accent="#ffffff",
    tint="#cfdeee",
    gold="#946200",
    good="#2b6e3f",
    bad="#b3261e",
)
DARK = Colours(
    window="#24262b",
    base="#1a1c20",
    band="#33363e",
    line="#484c56",
    text="#e9e5dc",
    muted="#a39e93",
    accent="#82b1e0",
    on_accent="#10161d",
    tint="#41607f",
    gold="#e0b25a",
    good="#7fcb96",
    bad="#ff8f85",
)

# Icons keep these objects, so changing them in place recolours every icon that exists.
_INKS = {role: QColor(value) for role, value in vars(LIGHT).items()}
_FAINT_INK = QColor(128, 126, 120, 170)

# Widgets opt in through the property `role`; see `widgets.label`.
_STYLE = """
QDockWidget {{ font-weight: 600; titlebar-close-icon: url("{cross}");
    titlebar-normal-icon: url("{cross}"); }} /* never shown, and Qt's own is slow to load */
QDockWidget::close-button {{ border: none; icon-size: 14px; width: 16px; height: 16px;
    subcontrol-position: right; right: 6px; }}
QDockWidget::title {{ background: {band}; padding: 4px 8px; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QToolBar {{ border: none; padding: 0px 4px; spacing: 2px; }}
QHeaderView::section {{ background: {base}; color: {muted}; border: none; padding: 2px 4px;
    border-bottom: 1px solid {line}; }}
QTabBar#documents::tab {{ padding: 4px 8px; border: none; border-bottom: 2px solid transparent;
    color: {muted}; }}
QTabBar#documents::tab:selected {{ color: {text}; background: {base};
    border-bottom-color: {accent}; }}
QLabel[role="muted"] {{ color: {muted}; }}
QLabel[role="good"] {{ color: {good}; font-weight: 600; }}
QLabel[role="bad"], QRadioButton[role="bad"] {{ color: {bad}; font-weight: 600; }}
QLabel[role="house"] {{ color: {gold}; }}
QLabel[role="stat"] {{ color: {muted}; background: {band}; padding: 1px; }}
QLabel[role="toast"] {{ color: {base}; background: {text}; border-radius: 6px; padding: 8px 14px; }}
QLineEdit[role="title"] {{ background: transparent; border: 1px solid transparent; }}
QLineEdit[role="title"]:hover, QLineEdit[role="title"]:focus {{ background: {base};
    border-color: {line}; }}
QFrame[role="focus"] {{ background: transparent; border: 2px solid {accent}; }}
QFrame[role="card"] {{ background: {base}; border: 1px solid {line}; border-radius: 6px; }}
QFrame[role="locked"] {{ border: 1px solid {line}; border-radius: 6px; }}
QFrame[role="banner"] {{ background: {band}; border-left: 4px solid {gold}; }}
QPushButton[role="tile"] {{ background: {base}; border: 1px solid {line}; border-radius: 8px; }}
QPushButton[role="tile"]:hover, QPushButton[role="tile"]:focus {{ border: 2px solid {accent}; }}
QPushButton[role="primary"] {{ background: {accent}; color: {on_accent}; font-weight: 600;
    border: 2px solid {accent}; border-radius: 4px; padding: 3px 12px; }}
QPushButton[role="primary"]:focus {{ border-color: {gold}; }}
QPushButton[role="primary"]:disabled {{ background: {band}; border-color: {band}; color: {muted}; }}
"""
# Fusion draws an empty box darker than the window, which cannot be seen on a dark one.
_DARK_STYLE = """
QAbstractItemView::indicator:unchecked,
QGroupBox::indicator:unchecked, QRadioButton::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {muted}; border-radius: 2px; background: {base}; }}
QRadioButton::indicator:unchecked {{ border-radius: 7px; }}
QRadioButton::indicator:checked {{
    width: 6px; height: 6px; border: 4px solid {accent}; border-radius: 7px; background: {base}; }}
"""


def colours() -> Colours:
    """The theme's colours. Ask when painting: the theme can change at any time."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def apply_theme(application: QApplication) -> None:
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    wish = preference("theme", "system")
    theme = DARK if wish == "dark" or (wish == "system" and system_is_dark) else LIGHT
    for role, ink in _INKS.items():
        ink.setRgba(QColor(getattr(theme, role)).rgba())
    application.setPalette(_palette(theme))
    for widget, palette in _special_palettes(theme).items():
        application.setPalette(palette, widget)  # type: ignore[arg-type, unused-ignore]
    for window in application.topLevelWidgets():
        if isinstance(window, QMainWindow) and window.styleSheet():
            style_window(window)


def style_window(window: QMainWindow) -> None:
    """Gives the window the theme's style sheet, which its panes, menus and dialogs inherit.

    With the sheet on the application, Qt would style a widget again each time that one of its
    holders is put into another, which nearly doubles the time to open a document.
    """
    theme = colours()
    style = _STYLE + (_DARK_STYLE if theme is DARK else "")
    window.setStyleSheet(style.format(**vars(theme), cross=_emblem_file("close").as_posix()))


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.window), QColor(theme.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for roles, colour in (
        (texts, theme.text),
        ((role.Base, role.ToolTipBase), theme.base),
        ((role.AlternateBase,), theme.window),
        ((role.Button,), theme.band if theme is DARK else theme.window),
        ((role.Mid,), theme.line),
        ((role.PlaceholderText,), theme.muted),
        ((role.Highlight, role.Link, role.Accent), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded(theme.muted, 0.75))
    return palette


def _special_palettes(theme: Colours) -> dict[str, QPalette]:
    """The palettes of widgets that need their own, by the name of their class."""
    role = QPalette.ColorRole
    field = _palette(theme)
    if theme is DARK:
        # Fusion frames a field in a darker shade of the window, which cannot be seen on a dark one.
        field.setColor(role.Window, QColor(theme.line).lighter(170))
    menu = _palette(theme)
    for each in (role.Base, role.Window):
        menu.setColor(each, QColor(theme.band if theme is DARK else theme.base))
    # Soft, since an icon cannot tell a highlighted entry from a button under the mouse.
    menu.setColor(role.Highlight, QColor(theme.tint))
    menu.setColor(role.HighlightedText, QColor(theme.text))
    fields = ("QLineEdit", "QAbstractSpinBox", "QCheckBox", "QPlainTextEdit")
    return {**dict.fromkeys(fields, field), "QMenu": menu}


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def bold_font() -> QFont:
    font = QFont()
    font.setBold(True)
    return font


def heading_font(scale: float) -> QFont:
    font = QFont(QApplication.font())
    font.setFamilies(["Georgia", "Noto Serif", "DejaVu Serif"])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setBold(True)
    return font


@cache
def _icon_font() -> Any:
    """The one font of QtAwesome's that we use.

    Left to itself, QtAwesome loads all twelve, and on Windows installs them among the user's fonts.
    """
    import qtawesome

    folder = Path(qtawesome.__file__).with_name("fonts")
    font, names = (next(folder.glob(f"materialdesignicons6-*.{end}")) for end in ("ttf", "json"))
    return qtawesome.IconicFont(("mdi6", font.name, names.name, str(folder)))


class _Remembered(QIconEngine):
    """Keeps an icon's pictures. QtAwesome would draw them anew whenever a button is painted."""

    def __init__(self, drawn: QIcon) -> None:
        super().__init__()
        self._drawn = drawn

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        self._drawn.paint(painter, rect, Qt.AlignmentFlag.AlignCenter, mode, state)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        key = f"icon {self._drawn.cacheKey()} {size.toTuple()} {mode} {_INKS['text'].name()}"
        if not QPixmapCache.find(key, picture := QPixmap()):
            picture = self._drawn.pixmap(size, 1.0, mode, state)
            QPixmapCache.insert(key, picture)
        return picture


@cache
def icon(name: str, colour: str | None = None, *, on_highlight: bool = True) -> QIcon:
    """A Material Design icon, such as `sword-cross`. In a theme colour, it follows the theme.

    `on_highlight`: a selected row has the accent colour behind it.
    """
    inks = {value: _INKS[role] for role, value in vars(colours()).items()}
    ink = inks.get(colour, QColor(colour)) if colour else _INKS["text"]
    selected = _INKS["on_accent"] if on_highlight else ink
    drawn = _icon_font().icon(
        f"mdi6.{name}", color=ink, color_selected=selected, color_disabled=_FAINT_INK
    )
    return QIcon(_Remembered(drawn))


@cache
def emblem(name: str) -> QIcon:
    """The picture of a kind of document. Unlike `icon`, it does not slow the program's start."""
    return QIcon(str(_emblem_file(name)))


def _emblem_file(name: str) -> Path:
    return resources.FOLDER / "emblems" / f"{name}.svg"

"""The print preview of a roster."""

from PySide6.QtWidgets import QWidget

from desktop.handling import Options, read_options
from desktop.sheets.preview import PrintPreview, Setting, page_settings
from desktop.sheets.roster.printout import RosterStyle, roster_sheet
from desktop.sheets.typesetting import Sheet
from rulesets.army.exchange.opponent import edition_of
from rulesets.army.roster import Roster
from rulesets.army.ruleset import Ruleset
from rulesets.language import _
from rulesets.progress import Progress


def roster_preview(parent: QWidget, name: str, roster: Roster, ruleset: Ruleset) -> PrintPreview:
    def make(options: Options, progress: Progress) -> Sheet:
        style = read_options(RosterStyle, {key: value for key, value in options.items() if value})
        return roster_sheet(edition_of(roster, ruleset, for_opponent=style.opponent), style)

    layouts = {
        "full": _("Full roster"),
        "muster": _("One-page muster"),
        "cards": _("Unit cards"),
        "reference": _("Quick reference"),
    }
    settings = [
        Setting("layout", _("Layout"), layouts),
        Setting(
            "columns",
            _("Columns"),
            {"": _("Automatic"), "1": _("One column"), "2": _("Two columns")},
            applies=lambda options: options["layout"] != "muster",
        ),
        *page_settings(),
        Setting(
            "appendix", _("Appendix"), hint=_("The gear, spells and rules that this army uses.")
        ),
        Setting(
            "opponent",
            _("For the opponent"),
            hint=_("Without notes and secret gear."),
            remembered=False,
        ),
    ]
    return PrintPreview(parent, name, "roster", settings, make)

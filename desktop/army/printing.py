"""The print preview of a roster."""

from PySide6.QtWidgets import QWidget

from desktop.handling import Options, read_options, split_audience
from desktop.sheets.preview import PrintPreview, Setting, page_settings
from desktop.sheets.roster.printout import RosterStyle, roster_sheet
from desktop.sheets.typesetting import Sheet
from rulesets.army.roster import Roster
from rulesets.army.ruleset import Ruleset
from rulesets.audience import OWNER, PUBLIC
from rulesets.language import _
from rulesets.progress import Progress
from rulesets.secrecy import edition_of


def roster_preview(parent: QWidget, name: str, roster: Roster, ruleset: Ruleset) -> PrintPreview:
    def make(options: Options, progress: Progress) -> Sheet:
        audience, chosen = split_audience(options)
        style = read_options(RosterStyle, {key: value for key, value in chosen.items() if value})
        return roster_sheet(edition_of(roster, ruleset, audience), style)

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
    ]
    return PrintPreview(parent, name, "roster", settings, make, (OWNER, PUBLIC))

"""Printing a map: on one page, as a poster, or as a gazetteer."""

from PySide6.QtWidgets import QWidget

from desktop.atlas.exchange.export_dialog import POSTER_SHEETS
from desktop.atlas.exchange.subject import Subject
from desktop.atlas.painter.style import LAYERS
from desktop.handling import Options, split_audience
from desktop.sheets.atlas.gazetteer import gazetteer_sheet
from desktop.sheets.atlas.handout import MapOptions
from desktop.sheets.atlas.printing import map_sheet
from desktop.sheets.preview import PrintPreview, Setting, page_settings
from desktop.sheets.typesetting import Sheet
from rulesets.language import _, format_number
from rulesets.progress import Progress

#: The others are as on the screen.
_SWITCHED_LAYERS = ("names", "terrain", "markers", "frame", "legend", "scale")


def map_preview(parent: QWidget, subject: Subject) -> PrintPreview:
    def make(given: Options, progress: Progress) -> Sheet:
        switched = {name for name in _SWITCHED_LAYERS if given[name]}
        layout = str(given["layout"])
        options = MapOptions.model_validate(
            {
                "layers": sorted(subject.style.layers.difference(_SWITCHED_LAYERS) | switched),
                "region": subject.region(str(given["region"])),
                "poster": layout if layout.isdecimal() else None,
                **{key: given.get(key) for key in ("view", "paper", "ink_saving")},
            }
        )
        handout = subject.handout(split_audience(given)[0])
        if layout == "gazetteer":
            return gazetteer_sheet(handout, options)
        return map_sheet(handout, options, progress)

    return PrintPreview(parent, subject.title, "map", _settings(subject), make, subject.audiences)


def _settings(subject: Subject) -> list[Setting]:
    def is_picture(given: Options) -> bool:
        return given["layout"] != "gazetteer"

    posters = {
        str(count): _("Poster on {count} sheets").format(count=format_number(count))
        for count in POSTER_SHEETS
    }
    layouts = {"page": _("One page"), **posters, "gazetteer": _("Gazetteer")}
    style, views = subject.style, subject.views(subject.audiences[0])
    layers = [
        Setting(name, _(LAYERS[name]), {}, name in style.layers, "", is_picture, remembered=False)
        for name in _SWITCHED_LAYERS
    ]
    return [
        Setting("layout", _("Layout"), layouts),
        Setting("region", _("Region"), subject.regions, remembered=False),
        Setting("view", _("Colour by"), views, style.view, applies=is_picture, remembered=False),
        *layers,
        *page_settings(),
    ]

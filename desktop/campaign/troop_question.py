"""Asking what becomes of the troops when the map editor gives their province away."""

from typing import cast

from PySide6.QtWidgets import QWidget

from desktop.widgets import dialogs
from rulesets.atlas.model.map import Map
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.orders.handover import Fate, fate_options
from rulesets.campaign.remapping import displaced_by, with_map
from rulesets.language import _, ngettext
from rulesets.problems import Refusal


def with_edited_map(parent: QWidget, campaign: Campaign, map: Map) -> Campaign:
    if not (provinces := displaced_by(campaign, map)):
        return with_map(campaign, map)
    question = ngettext(
        "What do the troops in {province} do?",
        "What do the troops in these {count} provinces do?",
        len(provinces),
    ).format(province=campaign.world.place(provinces[0]), count=len(provinces))
    options = fate_options()
    meanings = "\n".join(f"{option.title}: {option.hint}" for option in options)
    fate = dialogs.ask(parent, question, meanings, {option.id: option.title for option in options})
    if fate is None:
        raise Refusal(_("The owner stays as it was."))
    return with_map(campaign, map, cast(Fate, fate))

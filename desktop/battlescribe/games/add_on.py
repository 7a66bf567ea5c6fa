"""Plugs the user's games into the File menu, drops and the command line."""

from desktop.add_ons import AddOn
from rulesets.language import N_

ADD_ON = AddOn(
    package="desktop.battlescribe.games",
    title=N_("Games…"),
    hint=N_("Add, update and remove games of BattleScribe and New Recruit."),
    suffixes=(".gst", ".cat", ".gstz", ".catz", ".bsr"),
    not_a_document=N_("This is a game's data. Add it with File > Games… or `heerbann games add`."),
)

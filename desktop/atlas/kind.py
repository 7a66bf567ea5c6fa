from desktop.kinds import Kind
from rulesets.language import N_

KIND = Kind(
    package="desktop.atlas",
    order=2,
    format="heerbann-map",
    suffix=".hbmap",
    title=N_("Map"),
    new_title=N_("New Map"),
    invitation=N_("Draw, generate or import a map of provinces."),
    icon="map-outline",
    help_page="maps",
    new_shortcut="Ctrl+Shift+M",
)

from desktop.atlas.kind import KIND as MAP
from desktop.kinds import CommandOption, Kind
from rulesets.language import N_

KIND = Kind(
    package="desktop.campaign",
    order=4,
    format="heerbann-campaign",
    suffix=".hbcampaign",
    title=N_("Campaign"),
    new_title=N_("New Campaign"),
    invitation=N_("Put armies on a map, and lead your players through a war."),
    icon="campaign",
    help_page="campaigns",
    new_shortcut="Ctrl+Shift+K",
    solo_title=N_("Solo Campaign"),
    solo_invitation=N_("Rule one realm, and fight the computer for the map."),
    export_options=(
        *MAP.export_options,
        CommandOption("round", N_("A campaign as this round began."), "N"),
    ),
)

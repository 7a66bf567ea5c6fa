from desktop.kinds import OPPONENT, POINTS, ROSTER_PAGES, SECRETS, CommandOption, Kind
from rulesets.language import N_

_DATA = CommandOption("data", N_("A BattleScribe roster's game, as a folder or a zip."), "PATH")

KIND = Kind(
    package="desktop.battlescribe",
    order=6,
    format="battlescribe-roster",
    suffix=".rosz",
    other_suffixes=((".ros", N_("Roster, not zipped")),),
    foreign=True,
    among="heerbann-roster",
    title=N_("Roster"),
    icon="army",
    help_page="battlescribe",
    check_options=(_DATA,),
    event_options=(POINTS,),
    export_options=(*ROSTER_PAGES, OPPONENT, SECRETS, _DATA),
)

from desktop.kinds import Kind
from rulesets.language import N_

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
)

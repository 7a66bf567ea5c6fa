from desktop.kinds import Kind
from rulesets.language import N_

KIND = Kind(
    package="desktop.army",
    order=1,
    format="heerbann-roster",
    suffix=".roster.yaml",
    title=N_("Army"),
    new_title=N_("New Army"),
    invitation=N_("Build a legal list, checked as you type."),
    icon="shield-crown-outline",
    help_page="armies",
    new_shortcut="Ctrl+N",
)

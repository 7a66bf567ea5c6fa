from desktop.kinds import GM_NOTES, ROSTER_SUFFIX, SECRETS, CommandOption, Kind
from rulesets.language import N_

KIND = Kind(
    package="desktop.army",
    order=1,
    format="heerbann-roster",
    suffix=ROSTER_SUFFIX,
    title=N_("Army"),
    new_title=N_("New Army"),
    invitation=N_("Build a legal list, checked as you type."),
    icon="army",
    help_page="armies",
    new_shortcut="Ctrl+N",
    imports=(".txt", ".csv", ".tsv", ".code"),
    pastes=True,
    export_options=(
        CommandOption("layout", N_("A roster's PDF: full, muster, cards or reference."), "LAYOUT"),
        CommandOption("paper", N_("The paper of a PDF: a4 or letter."), "PAPER"),
        CommandOption("columns", N_("A roster's PDF in 1 or 2 columns."), "N"),
        CommandOption("ink-saving", N_("A PDF in black lines on white.")),
        CommandOption("appendix", N_("Add the gear, spells and rules that the army uses.")),
        CommandOption("opponent", N_("Leave a roster's notes and secret gear out.")),
        SECRETS,
        GM_NOTES,
    ),
    import_options=(
        CommandOption("ruleset", N_("The game: a built-in id, or a ruleset file."), "R"),
    ),
)

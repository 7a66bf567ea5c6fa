"""The commands that both trackers add to the Battle menu."""

from dataclasses import replace

from desktop.battle.fight import fight_pane
from desktop.shell.commands import Command
from rulesets.language import N_

GO_TO_TURN = Command("go_to_turn", N_("Go to the Turn"), "F4", place=10)
PLAY_SIDE = Command(
    "play_side",
    N_("Play This Side"),
    "Shift+F5",
    "play",
    N_("The program decides until it is the other side's turn."),
    place=11,
)
PLAY_ROUND = Command(
    "play_round",
    N_("Play the Round"),
    "F5",
    "skip-next",
    N_("The program decides and rolls for everybody."),
    place=12,
)
PLAY_OUT = Command(
    "play_out",
    N_("Play to the End"),
    "Ctrl+Return",
    "fast-forward",
    N_("The program decides and rolls for everybody."),
    place=13,
)
START_OVER = replace(fight_pane.START_OVER, id="start_anew", hint="", place=14)
JOIN = Command("join", N_("Join…"), "Ctrl+J", "account-plus-outline", place=20)
MASTER = Command(
    "master",
    N_("Game Master…"),
    "Ctrl+G",
    "wizard-hat",
    N_("Rolls, health and conditions of the selected figure, or of the one whose turn it is."),
    place=21,
)

"""The sizes past which game data and rosters are refused."""

from rulesets.files.limits import MEGABYTE, InputLimit
from rulesets.language import N_

FILE_BYTES = InputLimit(
    100 * MEGABYTE, N_("Unpacked, the file is larger than the limit of {limit} MB."), MEGABYTE
)
GAME_BYTES = InputLimit(
    1000 * MEGABYTE,
    N_("Unpacked, the game is larger than the limit of {limit} GB."),
    1000 * MEGABYTE,
)
DEPTH = InputLimit(200, N_("The file is nested deeper than the limit of {limit} levels."))
FILES = InputLimit(20_000, N_("There are more files than the limit of {limit}."))
DOWNLOAD_BYTES = InputLimit(
    1000 * MEGABYTE, N_("The download is larger than the limit of {limit} GB."), 1000 * MEGABYTE
)
DOWNLOAD_SECONDS = InputLimit(
    3600, N_("The download takes longer than the limit of {limit} minutes."), 60
)

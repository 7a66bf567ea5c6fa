"""For whom something leaves the program. `rulesets.secrecy` says what each audience may know."""

from dataclasses import dataclass

from rulesets.language import _


@dataclass(frozen=True)
class Audience:
    """The public, one player, or the document's owner. The default is the public."""

    #: The name of the one player who is addressed.
    player: str | None = None
    #: Whether it is the owner's copy. The owner of a map or a campaign is the game master.
    secrets: bool = False
    #: Whether the owner's copy holds the game master's notes too.
    gm_notes: bool = False

    def __post_init__(self) -> None:
        if (self.gm_notes and not self.secrets) or (self.secrets and self.player is not None):
            raise ValueError("Only the owner gets secrets and notes.")

    def mark(self, *, game_master: bool = False) -> str:
        """What an owner's copy says on every page or in its title. Empty for any other."""
        if not self.secrets:
            return ""
        if game_master:
            return _("Game master's copy, with secrets")
        return _("Owner's copy, with secrets")


PUBLIC = Audience()
OWNER = Audience(secrets=True)
OWNER_WITH_NOTES = Audience(secrets=True, gm_notes=True)

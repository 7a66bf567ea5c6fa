"""What the dialog and the command line say about a game."""

from rulesets.battlescribe.library.addresses import shown_address
from rulesets.battlescribe.library.summary import GameSummary
from rulesets.language import _, format_number, ngettext


def remarks_on(game: GameSummary) -> list[str]:
    """Sentences on what is damaged, missing or not understood."""
    if game.damage:
        return [game.damage, _("Remove this game, or add it again.")]
    needed_by: dict[str, list[str]] = {}
    for catalogue, names in game.missing.items():
        for name in names:
            needed_by.setdefault(name, []).append(game.catalogues[catalogue])
    lacks = _("The catalogue “{missing}” is missing. It is needed by: {catalogues}.")
    remarks = [
        lacks.format(missing=name, catalogues=", ".join(catalogues))
        for name, catalogues in needed_by.items()
    ]
    if game.unsupported:
        counted = (f"{what} ({format_number(count)}×)" for what, count in game.unsupported.items())
        message = _("Heerbann does not understand these parts of the data: {parts}.")
        remarks.append(message.format(parts=", ".join(counted)))
    return remarks


def state_of(game: GameSummary) -> str:
    """`remarks_on` in a few words."""
    if game.damage:
        return _("Damaged")
    states = []
    if count := len(game.missing):
        text = ngettext("{count} catalogue incomplete", "{count} catalogues incomplete", count)
        states.append(text.format(count=count))
    if game.unsupported:
        states.append(_("Partly understood"))
    return "; ".join(states) or _("Ready")


def origin_of(game: GameSummary) -> str:
    if game.is_example:
        return _("An invented example that comes with Heerbann.")
    if game.address:
        return _("Downloaded from {address}").format(address=shown_address(game.address))
    return _("Added from files. To update it, add its newer files.")

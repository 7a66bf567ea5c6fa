"""The battles that wait to be played on a table, for the club's wall and for its chat."""

from desktop.sheets.booklet import Booklet, Section
from rulesets.language import _
from rulesets.secrecy import KnownCampaign


def fixture_list(known: KnownCampaign) -> Booklet:
    view = known.view
    sections = [
        Section(
            battle.title,
            text=battle.text,
            points=view.battle_prospect(battle.province).text.split("\n\n"),
        )
        for battle in sorted(view.battles(), key=lambda battle: battle.title)
    ]
    subtitle = _("Fixtures of round {round}").format(round=view.round)
    return Booklet(" ".join(known.name.split()) or _("Campaign"), subtitle, sections)


def fixtures_as_post(known: KnownCampaign) -> str:
    """The fixtures without columns or rules, which a messenger would break."""
    booklet = fixture_list(known)
    battles = (
        "\n".join([f"{each.title}: {each.text}", *(f"- {point}" for point in each.points)])
        for each in booklet.sections
    )
    return "\n\n".join([f"{booklet.title}: {booklet.subtitle}", *battles]) + "\n"

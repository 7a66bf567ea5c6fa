"""The result of a battle, from the table or from a die, and what follows from it."""

from collections.abc import Iterator, Mapping, Sequence

from rulesets.campaign.model.chronicle import ChronicleEntry
from rulesets.campaign.model.order import Form, Order
from rulesets.campaign.model.state import Force
from rulesets.campaign.orders.basic import Text
from rulesets.campaign.orders.battles import require_due
from rulesets.campaign.parts.scoring import FoughtBattle
from rulesets.campaign.parts.turns import Turns
from rulesets.forms import Input, Option
from rulesets.games.conquest.armies import refuge, settle
from rulesets.games.conquest.fixtures import Party, parties_in
from rulesets.games.conquest.rounds import occupy
from rulesets.games.conquest.rules import rules_of
from rulesets.games.conquest.state import (
    Conquest,
    ConquestDraft,
    add_score,
    at_rest,
    enemies_in,
    is_friendly,
    name_of,
    with_points,
)
from rulesets.language import N_, _, format_list
from rulesets.problems import Refusal
from rulesets.values import Count, Wording

DRAW = -1
#: The entries that each player in a battle gets. Their `number` is the score on the table.
_WON, _DREW, _LOST = "side_won", "side_drew", "side_lost"


def party_title(world: Conquest, party: Party) -> str:
    return format_list(map(world.name, party.players)) or world.name(None)


class EnterResult(Order):
    title = N_("Enter the Result")

    province: int
    #: A position in `parties_in`, or `DRAW`.
    winner: int | None
    #: By those positions. They are for the chronicle, and decide nothing.
    scores: Mapping[int, Count] = {}
    report: Text = ""

    @classmethod
    def of(cls, world: Conquest, province: int) -> Form:
        titles = [party_title(world, party) for party in parties_in(world, province)]
        winners = [Option(at, _("{winner} wins").format(winner=t)) for at, t in enumerate(titles)]
        outcomes = [Option(None, _("Choose…")), *winners, Option(DRAW, _("A draw"))]
        scores = [Option(at, title) for at, title in enumerate(titles)]
        return cls.form(
            None,
            Input("winner", _("Result"), "choice", options=outcomes),
            Input("scores", _("Scores on the table"), "counts", options=scores),
            Input("report", _("Report for the chronicle"), "lines"),
            province=province,
        )

    def carry_out(self, draft: ConquestDraft) -> None:
        require_due(draft, self.province)
        parties = parties_in(draft, self.province)
        if self.winner is None:
            raise Refusal(_("Choose who has won, or a draw."))
        if (
            not {*self.scores, max(self.winner, 0)} <= set(range(len(parties)))
            or self.winner < DRAW
        ):
            raise Refusal(_("This fight is not between the forces that stand there."))
        _record_outcome(draft, self.province, parties, self.winner)
        if any(self.scores.values()):
            scores = (
                f"{party_title(draft, party)} {self.scores.get(at, 0)}"
                for at, party in enumerate(parties)
            )
            text = Wording(en=", ".join(scores))
            draft.record("battle_scores", None, province=self.province, text=text)
        if self.report:
            text = Wording(en=self.report)
            draft.record("battle_report", None, province=self.province, text=text)
        _conclude(draft, self.province, parties, self.winner, self.scores)


def roll(draft: ConquestDraft, province: int) -> None:
    """Settles a battle by one die, on which each side has as many faces as it has points."""
    parties = parties_in(draft, province)
    faces = sum(party.points for party in parties)
    left = face = draft.dice("battle", province).roll(faces).total
    draft.record("battle_rolled", None, province=province, number=faces, dice=(face,))
    winner = 0
    while (left := left - parties[winner].points) > 0:
        winner += 1
    _record_outcome(draft, province, parties, winner)
    _conclude(draft, province, parties, winner, {})


def _record_outcome(
    draft: ConquestDraft, province: int, parties: Sequence[Party], winner: int
) -> None:
    first, second, *_more = sorted(
        parties, key=lambda p: winner == DRAW or p is not parties[winner]
    )
    others = Wording(en=format_list(party_title(draft, p) for p in parties if p is not first))
    draft.record(
        "battle_drawn" if winner == DRAW else "battle_decided",
        None,
        province=province,
        player=first.player,
        other=second.player,
        name=Wording(en=party_title(draft, first)),
        text=others,
    )


def _conclude(
    draft: ConquestDraft,
    province: int,
    parties: Sequence[Party],
    winner: int,
    scores: Mapping[int, int],
) -> None:
    rules = rules_of(draft.ruleset)
    for at, party in enumerate(parties):
        if winner == DRAW:
            kind, score, change = _DREW, rules.score_for_draw, 0
        elif at == winner:
            kind, score, change = _WON, rules.score_for_win, rules.winner_gains
        else:
            kind, score, change = _LOST, rules.score_for_loss, -rules.loser_loses
        for player in dict.fromkeys(army.owner for army in party.armies):
            earned = add_score(draft, player, score)
            facts = {"player": player, "other": player, "province": province}
            draft.record(kind, None, change=earned, number=scores.get(at, 0), **facts)
        leader = _changed(draft, province, party.armies[0], change)
        if not (party.holds if winner == DRAW else at == winner):
            for army in (leader, *party.armies[1:]):
                _fall_back(draft, province, army)
    draft.enter("clashes", province, None)
    draft.enter("meetings", province, None)
    occupy(draft, province)
    draft.book.part(Turns).carry_on(draft)


def fought_battles(entries: Sequence[ChronicleEntry]) -> Iterator[FoughtBattle]:
    battles: list[list[ChronicleEntry]] = []
    for entry in entries:
        if entry.kind in ("battle_decided", "battle_drawn"):
            battles.append([])
        elif entry.kind in (_WON, _DREW, _LOST) and battles:
            battles[-1].append(entry)
    for sides in filter(None, battles):
        scores = tuple(side.number for side in sides)
        yield FoughtBattle(
            sides[0].province,
            tuple(side.player for side in sides),
            tuple(side.player for side in sides if side.kind == _WON),
            scores if any(scores) else (),
        )


def _changed(draft: ConquestDraft, province: int, army: Force, change: int) -> Force:
    least = min(army.models, rules_of(draft.ruleset).least_points)
    after = with_points(army, max(least, army.models + change))
    draft.update(province, after)
    for kind, balance, units in (
        ("army_grew", 1, after.tally - army.tally),
        ("army_shrank", -1, army.tally - after.tally),
    ):
        if units:
            facts = {"player": army.owner, "units": units, "balance": balance}
            draft.record(kind, None, name=name_of(army), **facts)
    return after


def _fall_back(draft: ConquestDraft, province: int, army: Force) -> None:
    """Takes a beaten army back the way it came, or else to the nearest refuge."""
    back = draft.heir(army.road) if army.duty == "attacking" else None
    if (
        back is None
        or back in draft.state.clashes
        or enemies_in(draft, back, army.owner)
        or draft.is_sea(back)
        or not is_friendly(draft, back, army.owner)
    ):
        back = refuge(draft, province, army.owner)
    draft.remove(province, army)
    facts = {"name": name_of(army), "player": army.owner}
    if back is None:
        draft.record(
            "army_scattered", None, province=province, units=army.tally, balance=-1, **facts
        )
    else:
        draft.place_force(back, at_rest(army))
        draft.record("fell_back", None, origin=province, province=back, **facts)
        settle(draft, back, army.owner)

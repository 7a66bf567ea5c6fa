"""The diplomacy phase: treaties, and diplomats who win neutral land."""

from collections.abc import Iterator

from rulesets.campaign.model.naming import player_options, province_options
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Player, Question
from rulesets.campaign.orders.basic import Answer, Override, PlayerOrder, Text
from rulesets.campaign.parts.scoring import contenders
from rulesets.forms import Input, Option
from rulesets.games.realms import state
from rulesets.games.realms.contest import end_battles_between
from rulesets.games.realms.rules import GOLD, abilities, rules_of
from rulesets.games.realms.state import Realms, RealmsDraft, Treaty, TreatyKind
from rulesets.games.realms.units import own_squads, production
from rulesets.language import N_, _, pgettext
from rulesets.problems import Refusal
from rulesets.values import Wording

TREATY_TITLES = {"truce": N_("Truce"), "peace": N_("Peace"), "passage": N_("Right of passage")}
_TREATY_HINTS = {
    "truce": N_("No war. Whoever enters the other's land is tolerated, turned back or fought."),
    "peace": N_("General peace. Each may cross the other's land, or stay in it."),
    "passage": N_("Each may cross the other's land, or stay in it."),
}


def _require_other(world: Realms, player: Player, other: Player) -> None:
    world.seat(player)
    world.seat(other)
    if player == other:
        raise Refusal(_("A treaty needs two rulers."))


def _sign(draft: RealmsDraft, one: Player, other: Player, kind: str, text: str) -> None:
    treaty = Treaty.model_validate(
        {"parties": sorted((one, other)), "kind": kind, "text": text, "round": draft.state.round}
    )
    draft.enter("treaties", state.treaty_key(one, other), treaty)
    draft.record("treaty_made", None, player=one, other=other, term=kind)
    end_battles_between(draft, treaty.parties)


def _end(draft: RealmsDraft, one: Player, other: Player) -> None:
    if state.treaty_between(draft, one, other) is None:
        message = _("There is no treaty between {player} and {other}.")
        raise Refusal(message.format(player=draft.name(one), other=draft.name(other)))
    draft.enter("treaties", state.treaty_key(one, other), None)
    draft.record("treaty_ended", None, player=one, other=other)


class OfferTreaty(PlayerOrder):
    """Offers a treaty. Once accepted, it replaces any that the two have."""

    title = N_("Offer a Treaty")
    phases = ("diplomacy",)

    other: Player
    kind: TreatyKind
    text: Text = ""

    def carry_out(self, draft: RealmsDraft) -> None:
        _require_other(draft, self.player, self.other)
        facts = {"player": self.player, "other": self.other, "term": self.kind}
        draft.record(
            "treaty_offered", [self.player, self.other], text=Wording(en=self.text), **facts
        )
        if self.other not in contenders(draft):
            draft.record("treaty_declined", [self.player], player=self.other, other=self.player)
            return
        draft.ask(
            Question(
                kind="treaty", player=self.other, asker=self.player, term=self.kind, text=self.text
            )
        )


class AnswerOffer(Answer):
    title = N_("A Treaty Is Offered")
    answers = "treaty"

    player: Player
    accept: bool

    @classmethod
    def pose(cls, world: Realms, question: Question) -> Form:
        hint = _("{player} offers: {term}. {text}").format(
            player=world.name(question.asker),
            term=_(TREATY_TITLES.get(question.term, "")),
            text=question.text,
        )
        meaning = _(_TREATY_HINTS[question.term]) if question.term in _TREATY_HINTS else ""
        replies = [Option(True, _("Accept")), Option(False, _("Decline"))]
        reply = Input("accept", _("Your answer"), "choice", options=replies)
        return cls.form(question.player, reply, hint=f"{hint.strip()}\n{meaning}")

    def settle(self, draft: RealmsDraft, question: Question) -> None:
        if self.accept and question.asker is not None and question.term in TREATY_TITLES:
            _sign(draft, question.asker, self.player, question.term, question.text)
        else:
            facts = {"player": self.player, "other": question.asker}
            draft.record("treaty_declined", [self.player, question.asker], **facts)


class EndTreaty(PlayerOrder):
    title = N_("End a Treaty")
    phases = ("diplomacy",)

    other: Player

    def carry_out(self, draft: RealmsDraft) -> None:
        _end(draft, self.player, self.other)


class SetTreaty(Override):
    title = N_("Set a Treaty")

    one: Player
    other: Player
    #: `None` ends it.
    kind: TreatyKind | None
    text: Text = ""

    def carry_out(self, draft: RealmsDraft) -> None:
        _require_other(draft, self.one, self.other)
        if self.kind:
            _sign(draft, self.one, self.other, self.kind, self.text)
        else:
            _end(draft, self.one, self.other)


def _envoys(world: Realms, player: Player, province: int) -> list[int]:
    """What each diplomat there who has not been sent yet must roll, the best first."""
    known = abilities(world.ruleset)
    squads = (s for f in world.forces(province) if f.owner == player for s in own_squads(f))
    needs = sorted(n for s in squads if (n := known[s.unit].sways) for _each in range(s.count))
    return needs[state.used(world, player, "envoys", province) :]


def _may_sway(world: Realms, player: Player, target: int) -> bool:
    neutral = world.owner(target) is None and not world.is_sea(target)
    return (
        neutral
        and target not in world.state.clashes
        and not state.used(world, player, "swayed", target)
    )


def _gift(world: Realms, target: int) -> dict[str, int]:
    gold = production(world, target) * rules_of(world.ruleset).gift_per_production
    return {GOLD: gold * world.book.exchange_rate}


class Sway(PlayerOrder):
    title = N_("Send a Diplomat")
    phases = ("diplomacy",)

    #: Where the diplomat stands.
    province: int
    target: int

    def carry_out(self, draft: RealmsDraft) -> None:
        player, target = self.player, self.target
        draft.require(self.province)
        if not (needs := _envoys(draft, player, self.province)):
            raise Refusal(_("No diplomat stands there who has not been sent this round."))
        if target not in draft.map.neighbours(self.province) or not _may_sway(
            draft, player, target
        ):
            raise Refusal(
                _(
                    "A diplomat courts a neutral neighbour with no battle in it. "
                    "Each can be courted once a round."
                )
            )
        gift = _gift(draft, target)
        draft.pay(player, gift)
        state.use(draft, 1, player, "envoys", self.province)
        state.use(draft, 1, player, "swayed", target)
        throw = draft.dice("sway", player, target).roll(rules_of(draft.ruleset).die)
        facts = {"province": target, "stock": gift, "dice": throw.faces, "number": needs[0]}
        draft.tell(player, "courted", **facts)
        if throw.total >= needs[0]:
            self._join(draft)
        else:
            draft.tell(player, "spurned", province=target)

    def _join(self, draft: RealmsDraft) -> None:
        player, target = self.player, self.target
        draft.enter("owners", target, player)
        draft.record("swayed", None, player=player, province=target)
        for force in draft.forces(target):
            if force.owner is None:
                draft.lose(target, force, "lost")
                id = force.id and draft.new_force_id(player)
                draft.place_force(target, force.but(owner=player, id=id))
                draft.tell(player, "gained", province=target, units=force.tally, balance=1)


def _kinds() -> list[Option]:
    return [Option(kind, _(title), _(_TREATY_HINTS[kind])) for kind, title in TREATY_TITLES.items()]


def treaty_forms(world: Realms, player: Player) -> Iterator[Form]:
    others = [o for o in player_options(world, but=player) if o.id in world.state.playing]
    if others:
        yield OfferTreaty.form(
            player,
            Input("other", pgettext("person", "To"), "choice", options=others),
            Input("kind", _("Kind"), "choice", options=_kinds()),
            Input("text", _("Wording"), "lines"),
        )
    if partners := [o for o in player_options(world) if state.treaty_between(world, player, o.id)]:
        hint = _("Units that are still in the other's land at the combat phase are invaders.")
        yield EndTreaty.form(
            player, Input("other", _("With"), "choice", options=partners), hint=hint
        )


def sway_forms(world: Realms, player: Player, province: int) -> Iterator[Form]:
    if not (needs := _envoys(world, player, province)):
        return
    neutrals = [id for id in world.map.neighbours(province) if _may_sway(world, player, id)]
    options = [
        Option(option.id, f"{option.title} ({world.amounts(_gift(world, option.id))})")
        for option in province_options(world, neutrals)
    ]
    if options:
        hint = _("The gift is spent either way. On {least}+ the province joins, with its garrison.")
        target = Input("target", _("To"), "province", options=options)
        yield Sway.form(player, target, hint=hint.format(least=needs[0]), province=province)


def set_treaty_form(world: Realms, treaty: Treaty | None = None) -> Form:
    players = player_options(world)
    one, other = treaty.parties if treaty else (players[0].id, players[-1].id)
    kinds = [*_kinds(), Option(None, _("No treaty"))]
    return SetTreaty.form(
        None,
        Input("one", _("Between"), "choice", one, players),
        Input("other", _("And"), "choice", other, players),
        Input("kind", _("Kind"), "choice", treaty and treaty.kind, kinds),
        Input("text", _("Wording"), "lines", treaty and treaty.text),
    )

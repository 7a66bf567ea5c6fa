"""Talks with the leaders of linked provinces, and attitudes."""

from collections.abc import Iterator, Mapping, Sequence

from rulesets.campaign.model.naming import player_options, province_options
from rulesets.campaign.model.order import Form
from rulesets.campaign.model.state import Player, Question
from rulesets.campaign.orders.basic import Answer, Override, PlayerOrder, Text
from rulesets.campaign.orders.map_news import record_values
from rulesets.forms import Input, Option
from rulesets.games.elements import scouting, state
from rulesets.games.elements.knowledge import reports_of
from rulesets.games.elements.rules import ATTITUDE_TITLES, ATTITUDES, GOLD, Attitude, rules_of
from rulesets.games.elements.state import Elements, ElementsDraft, ScoutReport
from rulesets.language import N_, _, pgettext
from rulesets.problems import Refusal
from rulesets.values import Count, Wording


def _attitudes() -> list[Option]:
    return [Option(key, _(title)) for key, title in ATTITUDE_TITLES.items()]


def is_linked(world: Elements, province: int, player: Player) -> bool:
    """Whether the province is linked with a non-player leader, as far as the player knows."""
    report = state.report_on(world, province, player)
    return bool(report and report.visits and report.leader) and world.owner(province) != player


def _learn_attitude(draft: ElementsDraft, province: int, player: Player) -> None:
    report = state.report_on(draft, province, player) or ScoutReport(round=draft.state.round)
    owner, leader = draft.owner(province), state.leader_name(draft, province)
    attitude = state.attitude_in(draft, province, player) if leader else None
    scouting.file_report(
        draft, province, player, report.but(owner=owner, leader=leader, attitude=attitude)
    )


class Talk(PlayerOrder):
    title = N_("Talk to a Leader")
    phases = ("orders",)

    province: int
    text: Text = ""
    gift: Count = 0

    def carry_out(self, draft: ElementsDraft) -> None:
        draft.require(self.province)
        if not is_linked(draft, self.province, self.player):
            raise Refusal(_("Talks with a leader open once your scout has been there."))
        gift = {GOLD: self.gift}
        draft.pay(self.player, gift)
        draft.tell(
            self.player, "talked", province=self.province, text=Wording(en=self.text), stock=gift
        )
        if state.leader_name(draft, self.province):
            question = Question(kind="talk", asker=self.player, province=self.province)
            draft.ask(question.but(text=self.text, numbers=gift))
        else:
            draft.earn(self.player, gift)
            _learn_attitude(draft, self.province, self.player)
            draft.tell(self.player, "leader_gone", province=self.province)


class Reply(Answer):
    title = N_("A Leader Replies")
    answers = "talk"

    text: Text = ""
    attitude: Attitude

    @classmethod
    def pose(cls, world: Elements, question: Question) -> Form:
        province, gift = question.province or 0, question.numbers.get(GOLD, 0)
        now = state.attitude_in(world, province, question.asker) or "neutral"
        steps = gift // rules_of(world.ruleset).gift_per_step
        offered = ATTITUDES[min(ATTITUDES.index(now) + steps, len(ATTITUDES) - 1)]
        hint = _(
            "{player} speaks to {leader} of {province}, who is {attitude}. Gift: {stock}. {text}"
        )
        hint = hint.format(
            player=world.name(question.asker),
            leader=state.leader_name(world, province),
            province=world.place(province),
            attitude=_(ATTITUDE_TITLES[now]),
            stock=world.amounts(question.numbers),
            text=question.text,
        )
        return cls.form(
            None,
            Input("text", _("Reply"), "lines"),
            Input("attitude", _("Attitude from now on"), "choice", offered, _attitudes()),
            hint=hint.strip(),
        ).at(province)

    def settle(self, draft: ElementsDraft, question: Question) -> None:
        province, player = question.province or 0, question.asker or 0
        scouting.set_leader_attitude(draft, province, player, self.attitude)
        _learn_attitude(draft, province, player)
        facts = {
            "name": Wording(en=state.leader_name(draft, province)),
            "text": Wording(en=self.text),
        }
        draft.tell(player, "replied", province=province, term=self.attitude, **facts)


def _regard(draft: ElementsDraft, of: Player, to: Player, attitude: Attitude) -> None:
    """Sets an attitude. The other learns of it only if an alliance begins or ends."""
    before = draft.state.attitudes.get(of, {}).get(to)
    scouting.set_attitude(draft, of, to, attitude)
    readers = [of, to] if "allied" in (before, attitude) else [of]
    draft.record("regards", readers, player=of, other=to, term=attitude)


class Message(PlayerOrder):
    title = N_("Talk to a Player")
    phases = ("orders",)

    other: Player
    text: Text = ""
    gift: Count = 0

    def carry_out(self, draft: ElementsDraft) -> None:
        _require_talks(draft, self.player, self.other)
        gift = {GOLD: self.gift}
        draft.pay(self.player, gift)
        draft.earn(self.other, gift)
        facts = {"player": self.player, "other": self.other, "text": Wording(en=self.text)}
        draft.record("message", [self.player, self.other], stock=gift, **facts)


class Regard(PlayerOrder):
    title = N_("Set Your Attitude")
    phases = ("orders",)

    other: Player
    attitude: Attitude

    @classmethod
    def towards(
        cls, player: Player, others: Sequence[Option], attitudes: Mapping[Player, Attitude]
    ) -> Form:
        title = _("{player} (now {attitude})")
        options = [
            Option(o.id, title.format(player=o.title, attitude=_(ATTITUDE_TITLES[attitudes[o.id]])))
            for o in others
        ]
        return cls.form(
            player,
            Input("other", _("Towards"), "choice", options=options),
            Input("attitude", _("Attitude"), "choice", attitudes[others[0].id], _attitudes()),
            hint=_("An ally sees your land, may stand in it, and scouts from it."),
        )

    def carry_out(self, draft: ElementsDraft) -> None:
        _require_talks(draft, self.player, self.other)
        _regard(draft, self.player, self.other, self.attitude)


def _require_talks(world: Elements, player: Player, other: Player) -> None:
    if other not in world.state.attitudes.get(player, {}):
        raise Refusal(_("Talks with a player open once either has scouted the other's land."))


class SetAttitude(Override):
    title = N_("Set a Player's Attitude")

    of: Player
    to: Player
    attitude: Attitude

    def carry_out(self, draft: ElementsDraft) -> None:
        draft.seat(self.of)
        draft.seat(self.to)
        if self.of == self.to:
            raise Refusal(_("Choose two different players."))
        if before := draft.state.attitudes.get(self.of, {}).get(self.to):
            draft.record("attitude_was", (), player=self.of, other=self.to, term=before)
        if self.of not in draft.state.attitudes.get(self.to, {}):
            scouting.set_attitude(draft, self.to, self.of, "neutral")
        _regard(draft, self.of, self.to, self.attitude)


class SetLeader(Override):
    title = N_("Change the Leader")

    province: int
    name: Text
    to: Player
    #: `None` leaves it as it is.
    attitude: Attitude | None = None

    def carry_out(self, draft: ElementsDraft) -> None:
        draft.require(self.province, land=True)
        draft.seat(self.to)
        before = state.attitude_in(draft, self.province, self.to)
        province = draft.map.provinces[self.province]
        draft.put_province(province.but(fields={**province.fields, state.LEADER: self.name}))
        record_values(draft, province, draft.map.provinces[self.province])
        if self.attitude and state.leader_name(draft, self.province):
            scouting.set_leader_attitude(draft, self.province, self.to, self.attitude)
            told = [self.to] if "allied" in (before, self.attitude) else []
            facts = {"player": self.to, "province": self.province, "term": self.attitude}
            draft.record("first_attitude", told, **facts)
            if told:
                _learn_attitude(draft, self.province, self.to)
        if not draft.entries:
            raise Refusal(_("This changes nothing."))


def talk_forms(world: Elements, player: Player, province: int | None) -> Iterator[Form]:
    gold, to = world.seat(player).stock.get(GOLD, 0), pgettext("person", "To")
    words = [
        Input("text", _("What you say"), "lines"),
        Input("gift", _("Gift of gold"), "number", most=gold),
    ]
    if province is not None:
        if is_linked(world, province, player):
            yield Talk.form(player, *words, province=province)
        return
    if linked := [id for id in reports_of(world, player) if is_linked(world, id, player)]:
        where = Input("province", to, "province", options=province_options(world, linked))
        yield Talk.form(player, where, *words)
    attitudes = world.state.attitudes.get(player, {})
    if known := [option for option in player_options(world) if option.id in attitudes]:
        yield Message.form(player, Input("other", to, "choice", options=known), *words)
        yield Regard.towards(player, known, attitudes)


def attitude_overrides(world: Elements, province: int | None) -> Iterator[Form]:
    players = player_options(world)
    to = Input("to", _("Towards"), "choice", players[-1].id, players)
    if province is None:
        attitude = Input("attitude", _("Attitude"), "choice", "neutral", _attitudes())
        yield SetAttitude.form(
            None, Input("of", _("Whose attitude"), "choice", options=players), to, attitude
        )
    elif world.owner(province) is None:
        name = state.leader_name(world, province)
        choices = [Option(None, _("Unchanged")), *_attitudes()]
        yield SetLeader.form(
            None,
            Input("name", _("Leader"), "text", name, hint=_("Without one it is uninhabited.")),
            Input("attitude", _("Attitude"), "choice", options=choices),
            to,
            province=province,
        )

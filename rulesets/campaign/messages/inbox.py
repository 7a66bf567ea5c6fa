"""Taking players' messages into a campaign, and saying who has sent what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulesets.campaign.campaign import Campaign, give
from rulesets.campaign.messages.envelopes import Envelope, envelopes_in
from rulesets.campaign.messages.names import Names, Patience, key_of
from rulesets.campaign.messages.part import Messages
from rulesets.campaign.messages.reading import Reader
from rulesets.campaign.messages.rehearsal import Rehearsal
from rulesets.campaign.messages.vocabulary import province_names
from rulesets.campaign.model.message import Message, MessageLine
from rulesets.campaign.model.order import Order
from rulesets.campaign.model.state import Player
from rulesets.campaign.orders.basic import EndPhase, EndTurn
from rulesets.campaign.parts.scoring import contenders
from rulesets.campaign.views.fog import Viewer
from rulesets.files.limits import MESSAGE_BYTES, MESSAGE_ORDERS
from rulesets.language import _, format_list, format_number, ngettext, speaking
from rulesets.problems import Refusal
from rulesets.progress import Progress, unwatched

#: So many lines of signature and small talk do not count as orders.
_MOST_ASIDES = 1000


@dataclass(frozen=True)
class Receipt:
    """What became of one message. Its sender may read all of it."""

    #: The position of the text in which it stood.
    source: int
    summary: str
    #: `None`: it was refused as a whole.
    message: Message | None = None
    player: Player | None = None

    @property
    def is_whole(self) -> bool:
        return self.message is not None and not any(line.refusal for line in self.message.lines)

    @property
    def details(self) -> list[str]:
        return remarks_on(self.message) if self.message else []


def remarks_on(message: Message) -> list[str]:
    """Says which lines are refused and why, and what a line with a slip was taken for."""
    with speaking(message.language):
        return [
            _remark(line) for line in message.lines if line.refusal or line.doubt or line.read_as
        ]


def _remark(line: MessageLine) -> str:
    if line.refusal:
        return _("“{line}” is refused. {reason}").format(line=line.shown, reason=line.refusal)
    if line.doubt:
        text = _("“{line}” is kept, but is impossible as things stand. {reason}")
        return text.format(line=line.read_as or line.shown, reason=line.doubt)
    return _("“{line}” is read as “{order}”.").format(line=line.shown, order=line.read_as)


def tally_text(message: Message) -> str:
    """`3 orders, 1 line refused`."""
    refused = sum(bool(line.refusal) for line in message.lines)
    taken = len(message.lines) - refused
    texts = [ngettext("{count} order", "{count} orders", taken).format(count=format_number(taken))]
    if refused:
        text = ngettext("{count} line refused", "{count} lines refused", refused)
        texts.append(text.format(count=format_number(refused)))
    return ", ".join(texts)


def missing(campaign: Campaign) -> list[Player]:
    """Who could still give orders in this round, has sent none, and is not the computer."""
    heard = {*campaign.messages, *campaign.computers}
    silent = (player for player in contenders(campaign.world) if player not in heard)
    return [player for player in silent if not _is_too_late(campaign, player)]


def is_open(campaign: Campaign) -> bool:
    """Whether any player could still send a message for this round."""
    return any(not _is_too_late(campaign, player) for player in campaign.state.playing)


def _is_too_late(campaign: Campaign, player: Player) -> bool:
    """Whether resolving has begun with their message, or no order of theirs could still count."""
    rules, earlier = campaign.book.part(Messages), campaign.messages.get(player)
    left = rules.phases_left(campaign.world, player)
    return bool(earlier and earlier.done) or all(p.phase not in left for p in rules.phrases)


def missing_text(campaign: Campaign) -> str:
    if names := [campaign.players[player] for player in missing(campaign)]:
        return _("Still missing: {players}.").format(players=format_list(names))
    return _("All messages are in.")


def take_in(
    campaign: Campaign, texts: Sequence[str], progress: Progress = unwatched
) -> tuple[Campaign, list[Receipt]]:
    """Reads all messages in the texts. Each replaces its sender's earlier one."""
    players = Names(campaign.players.items())
    receipts: list[Receipt] = []
    latest: dict[Player, tuple[int, Envelope]] = {}
    for source, text in enumerate(texts):
        MESSAGE_BYTES.enforce(len(text.encode(errors="replace")))
        for sender, envelope in _addressed(campaign, players, text):
            if isinstance(sender, Refusal):
                receipts.append(Receipt(source, str(sender)))
            elif envelope:
                latest[sender] = source, envelope
    provinces, messages = province_names(campaign.map), dict(campaign.messages)
    viewer = Viewer()
    for done, (player, (source, envelope)) in enumerate(latest.items()):
        progress(done / len(latest))
        known = viewer.view(campaign, player).known
        with speaking(envelope.language):
            lines = tuple(Reader(Rehearsal(known, provinces), envelope.lines).read())
        message = Message(lines=lines, language=envelope.language)
        summary = f"{campaign.players[player]}: {tally_text(message)}."
        if player in messages:
            summary += " " + _("It replaces the earlier message.")
        receipts.append(Receipt(source, summary, message, player))
        messages[player] = message
    if messages != campaign.messages:
        campaign = replace(campaign, messages=dict(sorted(messages.items())))
    return campaign, sorted(receipts, key=lambda receipt: receipt.source)


def _addressed(
    campaign: Campaign, players: Names[Player], text: str
) -> Iterator[tuple[Player | Refusal, Envelope | None]]:
    """The messages of a text, each with its sender or its refusal. A reply hides what it quotes."""
    envelopes, patience = envelopes_in(text), Patience()
    if not envelopes:
        reason = _("No message is found. Its first line must be “Orders of NAME, round {round}”.")
        yield Refusal(reason.format(round=campaign.round)), None
    depths: dict[str, int] = {}
    for envelope in sorted(envelopes, key=lambda envelope: envelope.depth):
        if depths.setdefault(key_of(envelope.name), envelope.depth) < envelope.depth:
            continue
        with speaking(envelope.language):
            sender = _sender_of(campaign, players, envelope, patience)
        yield sender, envelope


def _sender_of(
    campaign: Campaign, players: Names[Player], envelope: Envelope, patience: Patience
) -> Player | Refusal:
    try:
        unknown = _("There is no player “{name}”.")
        player = players.find(key_of(envelope.name), envelope.name, unknown, patience)
        _require_welcome(campaign, player, envelope)
    except Refusal as refusal:
        reason = _("The message of {player} is refused. {reason}")
        return Refusal(reason.format(player=envelope.name, reason=refusal))
    return player


def _require_welcome(campaign: Campaign, player: Player, envelope: Envelope) -> None:
    asides = sum(line.is_aside for line in envelope.lines)
    MESSAGE_ORDERS.enforce(len(envelope.lines) - min(asides, _MOST_ASIDES))
    if envelope.mark not in ("", campaign.tag):
        raise Refusal(_("Its last line marks it as meant for another campaign."))
    if campaign.state.ending:
        raise Refusal(_("The campaign is over."))
    if envelope.round != campaign.round:
        reason = _("It is for round {round}, but this is round {now}.")
        raise Refusal(reason.format(round=envelope.round, now=campaign.round))
    if player not in campaign.state.playing:
        raise Refusal(_("This player has left the campaign."))
    if _is_too_late(campaign, player):
        raise Refusal(_("It comes too late: this player's round is being carried out already."))


def give_by_hand(campaign: Campaign, order: Order, sender: Player | None) -> Campaign:
    """Gives an order, but refuses to end a turn or phase for which a message still has orders."""
    after = give(campaign, order, sender)
    if isinstance(order, EndTurn | EndPhase):
        passed = [p for p in campaign.messages if _waiting(campaign, p) > _waiting(after, p)]
        if passed:
            reason = _(
                "The orders that {players} sent would be lost. The game master must resolve the "
                "round, or take the messages out."
            )
            raise Refusal(reason.format(players=format_list(campaign.players[p] for p in passed)))
    return after


def _waiting(campaign: Campaign, player: Player) -> int:
    """Counts the orders of the player's message that can still be carried out."""
    rules, message = campaign.book.part(Messages), campaign.messages.get(player, Message())
    left = rules.phases_left(campaign.world, player)
    due = {phrase.id for phrase in rules.phrases if phrase.phase in left}
    return sum(line.phrase in due for line in message.lines[message.done :])


def withdraw(campaign: Campaign, player: Player) -> Campaign:
    """Takes a player's message out again."""
    if campaign.messages[player].done:
        raise Refusal(_("It comes too late: this player's round is being carried out already."))
    return campaign.but(messages={p: m for p, m in campaign.messages.items() if p != player})

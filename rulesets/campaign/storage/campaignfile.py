"""The `.hbcampaign` file: a zip of the map and the present, with its own parts for each round."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import Field
from pydantic_core import to_json

from rulesets.army.model.ruleset_choice import RulesetChoice
from rulesets.atlas.mapfile import map_attachments, map_tree, read_map
from rulesets.campaign.campaign import Campaign, tag_from, with_owners
from rulesets.campaign.model import history
from rulesets.campaign.model.history import ClosedRound, Standing
from rulesets.campaign.model.message import Message
from rulesets.campaign.model.old_maps import rewound_map
from rulesets.campaign.model.rulebook import Library, rulebook_for
from rulesets.campaign.model.state import Level
from rulesets.campaign.storage.earlier_rounds import earlier_world
from rulesets.campaign.storage.soundness import require_sound
from rulesets.files.errors import FileError, concerning
from rulesets.files.source import Format, Source, tree_of, zip_bytes
from rulesets.language import _
from rulesets.progress import Progress, unwatched
from rulesets.values import Count, Frozen

CAMPAIGN_FORMAT = Format("heerbann-campaign", 1)


class _Heading(Frozen):
    name: str = ""
    ruleset: RulesetChoice
    armies: RulesetChoice | None = None
    notes: str = ""
    seed: Count
    tag: str = Field(default="", pattern="^([0-9a-f]{6})?$")
    former_names: Mapping[int, str] = Field(default_factory=dict)
    messages: Mapping[int, Message] = Field(default_factory=dict)
    computers: Mapping[int, Level] = Field(default_factory=dict)
    solo: bool = False
    standings: tuple[Mapping[int, Standing], ...] = Field(min_length=1)


class _Document(_Heading):
    """The game and the map read their parts themselves."""

    state: Mapping[str, Any]
    map: Mapping[str, Any]


def _parts_of(round: int) -> list[str]:
    """The names of a round's parts in the zip, in the order of a `ClosedRound`."""
    return [f"rounds/{round}/{part}.json" for part in ("changes", "chronicle", "map")]


def dump_campaign(campaign: Campaign) -> bytes:
    heading = _Heading.model_construct(
        name=campaign.name,
        ruleset=campaign.book.choice,
        armies=campaign.book.armies,
        notes=campaign.notes,
        seed=campaign.seed,
        tag=campaign.tag,
        former_names=campaign.former_names,
        messages=campaign.messages,
        computers=campaign.computers,
        solo=campaign.solo,
        standings=campaign.standings,
    )
    tree = tree_of(CAMPAIGN_FORMAT, heading) | {
        "state": campaign.state.model_dump(mode="json", exclude_defaults=True),
        "map": map_tree(campaign.map),
    }
    present = ClosedRound(
        history.changes_back(campaign.state, campaign.dawn),
        history.write_entries(campaign.chronicle),
        campaign.map_changes,
    )
    parts = map_attachments(campaign.map)
    for round, closed in enumerate((*campaign.past, present), 1):
        parts.update(
            (name, data) for name, data in zip(_parts_of(round), closed, strict=True) if data
        )
    return zip_bytes(to_json(tree), parts)


def load_campaign(source: Source, library: Library) -> Campaign:
    source.expect(CAMPAIGN_FORMAT)
    if not source.sealed:
        raise source.error(_("A campaign is a zip file that Heerbann wrote, and this is not one."))
    with concerning(source.path):
        heading = source.validate(_Document, source.data)
        book = rulebook_for(heading.ruleset, heading.armies, library)
        state = source.validate(book.game.state_model, heading.state, ("state",))
        map = read_map(source, heading.map, ("map",))
        require_sound(book, map, state)
        strangers = {*heading.messages, *heading.computers} - state.seats.keys()
        if len(heading.standings) != state.round or strangers:
            raise history.damaged()
        *past, present = _stored_rounds(source, state.round)
        return Campaign(
            chronicle=history.read_entries(present.chronicle),
            name=heading.name,
            notes=heading.notes,
            seed=heading.seed,
            tag=heading.tag or tag_from(heading.name, book.ruleset.id, map.name),
            book=book,
            state=state,
            dawn=history.rewound(state, [present.changes]),
            map=with_owners(map, state, map.provinces),
            map_changes=present.map_changes,
            former_names=heading.former_names,
            messages=heading.messages,
            computers=heading.computers,
            solo=heading.solo,
            past=tuple(past),
            standings=heading.standings,
        )


def _stored_rounds(source: Source, rounds: int) -> Iterator[ClosedRound]:
    parts = source.attachments
    for round in range(1, rounds + 1):
        changes, chronicle, map = _parts_of(round)
        try:
            yield ClosedRound(parts[changes], parts[chronicle], parts.get(map, b""))
        except KeyError:
            message = _("The file is damaged: round {round} is missing from its history.")
            raise FileError(message.format(round=round)) from None


def read_history(campaign: Campaign, progress: Progress = unwatched) -> None:
    """Reads the closed rounds, which opening leaves unread, and refuses a damaged one."""
    state, map = campaign.dawn, rewound_map(campaign.map, [campaign.map_changes])
    earlier_world(campaign, map, state)
    for done, closed in enumerate(reversed(campaign.past)):
        progress(done / len(campaign.past))
        history.read_entries(closed.chronicle)
        state, map = (
            history.rewound(state, [closed.changes]),
            rewound_map(map, [closed.map_changes]),
        )
        if state.round != len(campaign.past) - done:
            raise history.damaged()
        earlier_world(campaign, map, state)

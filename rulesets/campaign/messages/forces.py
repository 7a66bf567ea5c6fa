"""How a message names the sender's forces: `Iron Host`, `Army 2`, `the units in Ashford`."""

from rulesets.campaign.messages.names import key_of
from rulesets.campaign.messages.terms import PROVINCE, Term
from rulesets.campaign.messages.vocabulary import Typed, Vocabulary
from rulesets.campaign.model.state import Force
from rulesets.language import _, current_language, format_list
from rulesets.problems import Refusal

#: The duties that a word can mean. `None`: any.
_KINDS = {
    key_of(word): duty
    for duty, words in {
        "loose": ("units", "single units", "Einheiten", "Einzeleinheiten", "einzelne Einheiten"),
        "army": ("army", "Heer", "Armee"),
        "mustering": ("recruits", "Rekruten"),
        "marching": ("column", "Kolonne"),
        None: ("", "troops", "Truppen", "all", "alle", "everything", "alles"),
    }.items()
    for word in words
}
_BY_PLACE = {
    "loose": ("the units in {}", "die Einheiten in {}"),
    "mustering": ("the recruits in {}", "die Rekruten in {}"),
}
_PLACED = ("in", "from", "at", "aus", "von", "bei")


class _Force(Term):
    """Its value is the force's key."""

    def write(self, value: str, names: Vocabulary) -> str:
        province, _owner, id = value.split("/")
        force = names.numbered.get(int(id), (0, Force(duty="army" if int(id) else "loose")))[1]
        if force.duty in _BY_PLACE:
            pattern = _BY_PLACE[force.duty][current_language() == "de"]
            return pattern.format(PROVINCE.write(int(province), names))
        numbered = _("Army {number}").format(number=id)
        return names.armies.written(int(id), force.name or numbered)

    def read(self, typed: Typed, names: Vocabulary) -> str:
        province, force = self._find(typed, names)
        return force.key(province)

    def _find(self, typed: Typed, names: Vocabulary) -> tuple[int, Force]:
        if typed.key in names.armies:
            return _named(typed, names)
        for at, word in enumerate(typed.words[:-1]):
            before = typed.part(0, at)
            if word.plain in _PLACED and (before.key in _KINDS or before.key in names.armies):
                return _placed(before, PROVINCE.read(typed.part(at + 1), names), names)
        if typed.key in names.provinces:
            return _placed(typed.part(0, 0), PROVINCE.read(typed, names), names)
        if _KINDS.get(typed.key) == "army" and len(names.numbered) == 1:
            return next(iter(names.numbered.values()))
        _refuse_strangers(typed, names)
        return _named(typed, names)


def _named(typed: Typed, names: Vocabulary) -> tuple[int, Force]:
    unknown = _("You have no force called “{name}”, and can give orders only to your own.")
    return names.numbered[names.armies.find(typed.key, typed.text, unknown, names.patience)]


def _placed(which: Typed, province: int, names: Vocabulary) -> tuple[int, Force]:
    own = [force for force in names.world.forces(province) if force.owner == names.player]
    if which.key not in _KINDS:
        own = [force for force in own if force == _named(which, names)[1]]
    elif duty := _KINDS[which.key]:
        own = [f for f in own if f.duty == duty or (duty == "army" and f.name)]
    else:
        own = [force for force in own if force.duty in ("loose", "army")] or own
    place = names.world.place(province)
    if not own:
        message = _("You have no such force in {province}, and can give orders only to your own.")
        raise Refusal(message.format(province=place))
    if len(own) > 1:
        meant = format_list((FORCE.write(f.key(province), names) for f in own), either=True)
        raise Refusal(_("“{name}” can mean {names}. Which is it?").format(name=place, names=meant))
    return province, own[0]


def _refuse_strangers(typed: Typed, names: Vocabulary) -> None:
    """Keeps the name of a stranger's force from being taken for a slip in one's own."""
    if any(f.name and key_of(f.name) == typed.key for _at, f in names.world.all_forces()):
        message = _("“{name}” is not yours. You can give orders only to your own forces.")
        raise Refusal(message.format(name=typed.text))


class _Army(Term):
    """Its value is the force's id."""

    def write(self, value: int, names: Vocabulary) -> str:
        return FORCE.write(Force(owner=names.player, id=value).key(0), names)

    def read(self, typed: Typed, names: Vocabulary) -> int:
        return int(FORCE.read(typed, names).rpartition("/")[2])


FORCE, ARMY = _Force(), _Army()

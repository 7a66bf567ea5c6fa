"""The selected province: what is known of it, who stands there, and what can be done."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QMenu, QWidget

from desktop.army.kind import KIND as ARMY
from desktop.campaign.cards import WideButton, card, form_title, headed, owner_icon, text
from desktop.campaign.forecast import Forecast
from desktop.campaign.marching import destinations
from desktop.campaign.sitting import Sitting
from desktop.sheets.campaign.report import owner_name
from desktop.shell.theme import colours, heading_font, icon
from desktop.shell.widgets import button, clear, column, literal, tooltip
from rulesets.atlas.parts import Province
from rulesets.atlas.terrain import terrain_of
from rulesets.campaign.forms import Form
from rulesets.campaign.view import BattleCard, ForceCard
from rulesets.language import _


def add_forms(menu: QMenu, sitting: Sitting, forms: Sequence[Form]) -> None:
    for form in forms:
        menu.addAction(literal(form_title(form)), partial(sitting.take_up, form))


class ProvincePane(QWidget):
    """`open_battle` takes the battle of a province to the battle panel."""

    def __init__(self, sitting: Sitting, open_battle: Callable[[int], object]) -> None:
        super().__init__()
        self.setAccessibleName(_("Province"))
        self._sitting, self._open_battle = sitting, open_battle
        self._forecast = Forecast(self)
        self._layout = column(margin=8)
        self.setLayout(self._layout)
        sitting.settled.connect(self._fill)
        sitting.selected.connect(self._fill)

    def _fill(self) -> None:
        clear(self._layout)
        id, view = self._sitting.province, self._sitting.view
        battle = next((each for each in view.battles() if each.province == id), None)
        self._forecast.weigh(view, view.battle_prospect(battle.province) if battle else None)
        if id is None:
            advice = _("Click a province to see who stands there and to give orders.")
            self._layout.addWidget(text(advice, "muted"))
        else:
            self._layout.addLayout(column(*self._parts(view.map.provinces[id], battle)))
        self._layout.addStretch(1)

    def _parts(self, province: Province, battle: BattleCard | None) -> Iterator[QWidget | QLayout]:
        sitting, view, id = self._sitting, self._sitting.view, province.id
        title = text(province.title)
        title.setFont(heading_font(1.25))
        yield title
        ground = _("Sea") if province.kind == "sea" else str(terrain_of(province.terrain).name)
        yield text("\n".join(filter(None, [ground, *view.details(id)])), "muted")
        if battle:
            yield self._battle(battle)
        forces = view.forces(id)
        ready = [f.key for f in forces if not view.why_stuck(f.key) and destinations(view, f.key)]
        marches = {key: view.march_form(key) for key in ready}
        kinds = {form.makes for form in marches.values()}
        forms = [form for form in view.forms(id) if form.makes not in kinds]
        several = len({form.player for form in forms}) > 1
        for position, form in enumerate(forms):
            giver = f"{owner_name(view, form.player)}: " if several else ""
            role = "" if position else "primary"
            run = partial(sitting.take_up, form)
            yield WideButton(giver + form_title(form), run, hint=form.hint, role=role)
        yield from (self._force(force, marches.get(force.key)) for force in forces)
        if province.note.strip():
            yield text(province.note)
        if province.gm_note.strip():
            yield card(headed(icon("eye-off-outline"), _("Secret note")), text(province.gm_note))
        if overrides := view.overrides(id):
            hint = _("Change anything here. The chronicle will say so.")
            overrule = WideButton(_("Overrule"), lambda: None, "gavel", hint)
            add_forms(menu := QMenu(overrule), sitting, overrides)
            overrule.setMenu(menu)
            yield overrule

    def _battle(self, battle: BattleCard) -> QWidget:
        odds = text(self._forecast.text, "muted")
        odds.setAccessibleName(_("Odds"))
        self._forecast.changed.connect(odds.setText)
        buttons = [
            WideButton(
                form_title(form), partial(self._sitting.take_up, form), role="" if at else "primary"
            )
            for at, form in enumerate(battle.forms)
        ]
        if self._sitting.view.battle_prospect(battle.province).battle:
            title = _("Fight It in the Battle Panel") if battle.forms else _("Study the Odds")
            buttons.insert(1, WideButton(title, partial(self._open_battle, battle.province)))
        sign = icon("sword-cross", colours().bad)
        return card(headed(sign, battle.title), text(battle.text), odds, *buttons)

    def _force(self, force: ForceCard, march: Form | None) -> QWidget:
        view, after = self._sitting.view, []
        if force.models and force.seen is None:
            after.append(
                show := button("", partial(self._open_roster, force.key), "shield-outline")
            )
            show.setFlat(True)
            show.setFixedSize(22, 22)
            show.setAccessibleName(_("Open a copy as an army list"))
            show.setToolTip(tooltip(show.accessibleName()))
        owner = None if force.owner is None else view.map.owners[force.owner]
        title = f"{force.title} · {owner_name(view, force.owner)}"
        parts: list[QWidget | QLayout] = [
            headed(owner_icon(owner), title, *after),
            text(force.text),
        ]
        if march:
            run = partial(self._sitting.take_up, march, force.key)
            hint = _("Or drag its counter on the map.")
            parts.append(WideButton(_("March…"), run, "arrow-right-bold-outline", hint))
        return card(*parts)

    def _open_roster(self, key: str) -> None:
        self._sitting.show_copy(ARMY, self._sitting.view.roster(key))

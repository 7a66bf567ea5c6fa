"""The selected province: what is known of it, who stands there, and what can be done."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLayout, QMenu, QWidget

from desktop.army.kind import KIND as ARMY
from desktop.campaign.menu_commands import NEXT_PROVINCE
from desktop.campaign.odds_sentence import OddsSentence
from desktop.campaign.panes.army_lists import show_list
from desktop.campaign.panes.cards import Facts, WideButton, card, headed, owner_icon, text
from desktop.campaign.viewer_state import ViewerState
from desktop.sheets.campaign.report import owner_name
from desktop.widgets.basic import button, clear, column, literal, named, tooltip
from desktop.widgets.theme import colours, heading_font, icon
from rulesets.atlas.model.map import Province
from rulesets.atlas.model.terrain import terrain_of
from rulesets.campaign.model.order import Form
from rulesets.campaign.views.view import BattleCard, ForceCard, View
from rulesets.language import _


def add_forms(menu: QMenu, viewing: ViewerState, forms: Sequence[Form]) -> None:
    for form in forms:
        title, run = viewing.entry(form)
        menu.addAction(literal(title), run)


def panel_title(view: View, battle: BattleCard) -> str:
    """The title of the way to the battle panel. Empty if the battle cannot go there."""
    if view.battle_prospect(battle.province).battle is None:
        return ""
    return _("Open as a Battle") if battle.forms else _("Study the Odds")


def _keyboard_advice() -> str:
    keys = QKeySequence(NEXT_PROVINCE.shortcut).toString(QKeySequence.SequenceFormat.NativeText)
    advice = _("By keyboard, {keys} goes from province to province, and Enter lists the orders.")
    return advice.format(keys=keys)


class ProvincePane(QWidget):
    """Shows the selected province. `open_battle` takes its battle to the battle panel."""

    def __init__(self, viewing: ViewerState, open_battle: Callable[[int], object]) -> None:
        super().__init__()
        self.setAccessibleName(_("Province"))
        self._viewing, self._open_battle = viewing, open_battle
        self._forecast = OddsSentence(self)
        self._layout = column(margin=8)
        self.setLayout(self._layout)
        viewing.settled.connect(self._fill)
        viewing.selected.connect(self._fill)

    def _fill(self) -> None:
        clear(self._layout)
        id, view = self._viewing.province, self._viewing.view
        battle = next((each for each in view.battles() if each.province == id), None)
        self._forecast.weigh(view, view.battle_prospect(battle.province) if battle else None)
        if id is None:
            advice = _("Click a province to see who stands there and to give orders.")
            self._layout.addWidget(text(advice, "muted"))
            self._layout.addWidget(text(_keyboard_advice(), "muted"))
        else:
            self._layout.addLayout(column(*self._parts(view.map.provinces[id], battle)))
        self._layout.addStretch(1)

    def _parts(self, province: Province, battle: BattleCard | None) -> Iterator[QWidget | QLayout]:
        viewing, view, id = self._viewing, self._viewing.view, province.id
        title = text(province.title)
        title.setFont(heading_font(1.25))
        yield title
        ground = _("Sea") if province.kind == "sea" else str(terrain_of(province.terrain).name)
        yield text(ground, "muted")
        yield Facts(view.details(id))
        if battle:
            yield self._battle(battle)
        orders = view.offers.orders_at(id)
        general = [form for form in orders if not form.force]
        several = len({form.player for form in general}) > 1
        for position, form in enumerate(general):
            giver = f"{owner_name(view, form.player)}: " if several else ""
            words, run = viewing.entry(form)
            yield WideButton(giver + words, run, hint=form.hint, role="" if position else "primary")
        for force in view.forces(id):
            yield self._force(force, [form for form in orders if form.force == force.key])
        if province.note.strip():
            yield text(province.note)
        if province.gm_note.strip():
            yield card(headed(icon("eye-off-outline"), _("Secret note")), text(province.gm_note))
        if overrides := view.offers.overrides(id):
            hint = _("Change anything here. The chronicle will say so.")
            overrule = WideButton(_("Overrule"), lambda: None, "gavel", hint)
            add_forms(menu := QMenu(overrule), viewing, overrides)
            overrule.setMenu(menu)
            yield overrule

    def _battle(self, battle: BattleCard) -> QWidget:
        odds = named(text(self._forecast.text, "muted"), _("Odds"))
        self._forecast.changed.connect(odds.setText)
        viewing = self._viewing
        buttons = [
            WideButton(*viewing.entry(form), role="" if at else "primary")
            for at, form in enumerate(battle.forms)
        ]
        if title := panel_title(viewing.view, battle):
            buttons.insert(
                1, WideButton(title, viewing.on_click(self._open_battle, battle.province))
            )
        sign = icon("sword-cross", colours().bad)
        return card(headed(sign, battle.title), text(battle.text), odds, *buttons)

    def _force(self, force: ForceCard, orders: Sequence[Form]) -> QWidget:
        viewing, view = self._viewing, self._viewing.view
        owner = None if force.owner is None else view.map.owners[force.owner]
        title = f"{force.title} · {owner_name(view, force.owner)}"
        is_known = force.models and force.seen is None and not view.ruleset.campaigns_only
        after = [self._roster_button(force.key)] if is_known else []
        buttons: list[QWidget] = []
        if listed := force.army_list:
            read = partial(show_list, self, title, listed)
            summary = _("List: {summary}").format(summary=listed.summary)
            buttons += [text(summary, "muted"), WideButton(_("Read the List"), read)]
        for form in sorted(orders, key=lambda form: not form.is_march):
            words, run = viewing.entry(form, _(form.makes.title))  # the card names the force
            sign = "arrow-right-bold-outline" if form.is_march else ""
            hint = _("Or drag its counter on the map.") if form.is_march else form.hint
            buttons.append(WideButton(words, run, sign, hint))
        return card(headed(owner_icon(owner), title, *after), text(force.text), *buttons)

    def _roster_button(self, key: str) -> QWidget:
        show = button("", self._viewing.on_click(self._open_roster, key), "shield-outline")
        show.setFlat(True)
        show.setFixedSize(22, 22)
        show.setAccessibleName(_("Open a copy as a roster"))
        show.setToolTip(tooltip(show.accessibleName()))
        return show

    def _open_roster(self, key: str) -> None:
        self._viewing.show_known(ARMY, self._viewing.view.known.roster(key))

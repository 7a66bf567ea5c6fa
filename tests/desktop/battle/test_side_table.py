import pytest
from PySide6.QtGui import QFont

from desktop.battle.sides.side_model import NAME
from tests.battles import EXAMPLES


@pytest.fixture(params=[("DejaVu Sans", 11), ("DejaVu Sans Mono", 10)], ids=str)
def system_font(application, request):
    usual = application.font()
    application.setFont(QFont(*request.param))
    yield
    application.setFont(usual)


def test_a_fight_hides_no_value_in_any_font(system_font, user):
    user.open(EXAMPLES / "feudal.roster.yaml")
    roster = user.value
    panel = user.open(EXAMPLES / "feudal.battle.yaml")
    panel.loader.take("attacker", roster)
    user.wait()
    user.choose("next_phase")
    user.wait()
    table = panel.sides["attacker"].table
    columns = range(NAME + 1, table.squads.columnCount())
    assert not table.horizontalScrollBar().maximum()
    assert all(table.columnWidth(at) >= table.sizeHintForColumn(at) for at in columns)
    assert table.horizontalHeader().viewport().font() == table.font()

    user.window.resize(2400, 900)
    user.wait()
    assert table.fontMetrics().height() == user.window.fontMetrics().height(), "there is room now"

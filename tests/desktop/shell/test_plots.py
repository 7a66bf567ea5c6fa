import pyqtgraph

from desktop.campaign.records.charts import ChartsPane
from desktop.examples import example_files
from desktop.homebrew.pages.balance_chart import BalanceChart


def test_no_chart_stays_registered_to_be_warned_about_at_exit(user):
    before = set(pyqtgraph.ViewBox.AllViews)
    user.window.open_copy(next(f for f in example_files() if f.name == "realms.hbcampaign"))
    charts = user.workspace.findChild(ChartsPane)
    charts.fill()
    BalanceChart().setParent(user.window)
    assert len(charts.plots) == 3
    assert set(pyqtgraph.ViewBox.AllViews) <= before

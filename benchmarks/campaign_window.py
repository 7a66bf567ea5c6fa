"""An order against an edit of the same map, each until it is on the screen."""

import random
import time
from collections.abc import Iterator
from statistics import median

from PySide6.QtWidgets import QApplication

from benchmarks.atlas import EDITS
from benchmarks.campaign import large_campaign
from benchmarks.map_canvas import close, edit_times, idle, show_fully
from benchmarks.measuring import Figure
from desktop.atlas.canvas.view import MapView
from desktop.atlas.kind import KIND as MAP
from desktop.campaign.kind import KIND
from desktop.campaign.workspace import CampaignWorkspace
from desktop.shell.application import prepare
from desktop.shell.jobs import finish_all
from desktop.shell.window import MainWindow
from rulesets.campaign.campaign import give
from rulesets.campaign.model.state import GAME_MASTER
from rulesets.campaign.orders.basic import EndPhase

ORDERS = 20


def close_up(canvas: MapView, province: int) -> None:
    canvas.reveal([province])
    canvas.zoom(70 / (canvas.summary.grain * canvas.viewport.scale))
    centre = canvas.map.provinces[province].shape.centroid
    canvas.look_at(canvas.viewport.centred_on((centre.x, centre.y)))


def march_times(workspace: CampaignWorkspace) -> Iterator[float]:
    """Of forces that are in view, each to a neighbouring province."""
    viewing, board, dice = workspace.viewing, workspace.board, random.Random(1)
    for _order in range(ORDERS):
        idle(lambda: viewing.is_settled)
        show_fully(board)
        finish_all()
        view = viewing.view
        cards = [card for id in view.map.in_box(board.viewport.bounds) for card in view.forces(id)]
        key = dice.choice([card.key for card in cards if not view.marches.why_stuck(card.key)])
        form = view.marches.form(key, dice.choice(list(view.known.reach(key))))
        start = time.perf_counter()
        refusal = viewing.give(form)
        QApplication.processEvents()
        show_fully(board)
        yield time.perf_counter() - start
        assert not refusal, refusal
        workspace.document.undo_stack.undo()


def figures() -> Iterator[Figure]:
    prepare(QApplication([]))
    window = MainWindow()
    window.show()
    campaign = give(give(large_campaign(), EndPhase(), GAME_MASTER), EndPhase(), GAME_MASTER)
    player = campaign.state.waiting[0]
    home = campaign.state.seats[player].home
    for is_close, where in ((False, "whole map"), (True, "close up")):
        editing = window.add_document(MAP, campaign.map)
        QApplication.processEvents()
        if is_close:
            close_up(editing.canvas, home)
        show_fully(editing.canvas)
        finish_all()
        edit = median(edit_times(editing, [*EDITS.values()] * (ORDERS // len(EDITS))))
        close(window)
        for viewer, who in ((None, "game master"), (player, "player")):
            playing = window.add_document(KIND, campaign)
            playing.viewing.take_seat(viewer)
            QApplication.processEvents()
            if is_close:
                close_up(playing.board, home)
            else:
                playing.board.fit()
            order = median(march_times(playing))
            close(window)
            yield Figure(f"A march, a map edit, on screen: {who}, {where}", order, edit, at_most=2)

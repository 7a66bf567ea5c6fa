"""A round by message, in the window and on the command line."""

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from desktop.campaign.panes.agenda import Agenda
from desktop.campaign.panes.message_card import MessageCard
from desktop.loading import load_file
from rulesets.campaign.storage.campaignfile import dump_campaign
from tests.desktop.campaign.chair import Chair
from tests.inspection import faults_of
from tests.rulesets.campaign.messages.post import Post
from tests.rulesets.campaign.table import ADA, BO, CY
from tests.rulesets.games.conquest.club import Club

FROM_ADA = "Hi!\nOrders of Ada, round 1\nMarch Army 1 to Brill\nMarhc Ashford to Zell\nCheers"
FROM_BO = "Orders of Bo, round 1\nLevy 1 Infantry in Marden"


@pytest.fixture
def post():
    post = Post("realms")
    post.army(1, ADA, general=1, cavalry=2)
    return post


def paste(chair, text):
    QApplication.clipboard().setText(text)
    chair.click("Paste Messages")


def test_a_round_is_pasted_resolved_and_reported_in_a_few_clicks(user, post, tmp_path):
    chair = Chair(user, post.campaign)
    paste(chair, FROM_ADA)
    (letter := tmp_path / "bo.txt").write_text(FROM_BO, "utf-16")
    user.drop(letter)
    user.qtbot.waitUntil(lambda: BO in chair.campaign.messages)
    chair.wait()
    assert "1 order, 1 line refused\n“Marhc Ashford to Zell” is refused." in chair.shown
    assert "Cy\nMissing, and will do nothing." in chair.shown
    assert faults_of(user.window) == []
    chair.click("Resolve the Round")
    assert (chair.view.round, chair.campaign.state.owners[2], chair.units(4, BO)) == (2, ADA, 1)

    (folder := tmp_path / "reports").mkdir()
    user.will_answer(folder)
    chair.click("Write All Reports")
    assert sorted(path.suffix for path in folder.iterdir()) == [".html"] * 3 + [".png"]
    paste(chair, "Orders of Cy, round 2\nPass")
    chair.click("Resolve the Round", "Write All Reports")
    assert len(list(folder.iterdir())) == 8

    for _step in range(3):
        chair.choose("undo")
    assert (chair.view.round, list(chair.campaign.messages)) == (1, [ADA, BO])


def test_the_pages_can_be_written_before_any_message_is_in(user, post, tmp_path):
    (folder := tmp_path / "reports").mkdir()
    chair = Chair(user, post.campaign)
    user.will_answer(folder)
    chair.click("Write All Reports")
    assert len(list(folder.glob("*.html"))) == 3


def test_the_fixtures_come_into_sight_when_the_messages_are_resolved(user):
    chair = Chair(user, Club().campaign)
    orders = "March Vanguard to P3\n" + "Fly to the moon\n" * 5
    paste(chair, "".join(f"Orders of {name}, round 1\n{orders}" for name in ("Ada", "Bo")))
    bar = user.window.findChild(Agenda).cards.verticalScrollBar()
    user.qtbot.waitUntil(lambda: bar.maximum() > 0)
    bar.setValue(bar.maximum())
    chair.click("Resolve the Round")
    assert (bar.value(), chair.view.has_fixtures) == (0, True)
    assert "Missing" not in chair.shown


def test_the_game_master_mends_types_and_takes_out_messages(user, post):
    chair = Chair(user, post.campaign)
    paste(chair, FROM_ADA)

    def typing(text):
        def operate(dialog):
            user.find("Message", dialog).insertPlainText(text)
            user.click("Take It In", dialog)

        return operate

    user.will_answer(typing("Levy 1 Infantry in Zell"), lambda d: user.click("Take It Out", d))
    chair.click("Message of Cy", "Message of Ada")
    assert [line.phrase for line in chair.campaign.messages[CY].lines] == ["levy"]
    assert ADA not in chair.campaign.messages
    (dragged := QMimeData()).setText(FROM_BO.replace("round 1", "round 4"))
    user.drop(
        dragged, next(filter(MessageCard.isVisible, chair.workspace.findChildren(MessageCard)))
    )
    assert "It is for round 4, but this is round 1." in user.told[-1]


def test_the_round_stops_for_a_battle_and_goes_on(user, post):
    post.put(2, None, infantry=1)
    chair = Chair(user, post.campaign)
    paste(chair, FROM_ADA)
    chair.click("Stop at battles", "Resolve the Round")
    assert "Play waits for the results from Brill." in chair.shown
    chair.click("Resolve at Once", "Go On with the Round")
    assert chair.view.round == 2


def test_a_player_at_the_screen_sees_no_message(user, post):
    post.paste(FROM_ADA)
    chair = Chair(user, post.campaign)
    chair.sit_as("Bo")
    assert "Marhc" not in chair.shown
    assert not user.action("paste_messages").isVisible()


def test_the_commands_take_in_and_resolve(heerbann, post, tmp_path):
    file, ada, bo = (tmp_path / name for name in ("war.hbcampaign", "ada.txt", "bo.txt"))
    file.write_bytes(dump_campaign(post.campaign))
    ada.write_text(FROM_ADA)
    bo.write_text(FROM_BO)
    assert heerbann("campaign", "orders", file, bo, "-o", file).status == 0
    ran = heerbann("campaign", "orders", file, ada, "-o", file)
    assert (ran.status, "is refused" in ran.out, "Still missing: Cy." in ran.out) == (1, True, True)
    assert heerbann("campaign", "orders", file, tmp_path / "none.txt", "-o", file).status == 2
    assert heerbann("campaign", "resolve", file, "-o", file).status == 0
    state = load_file(file)[1].state
    assert (state.round, state.owners[2]) == (2, ADA)

from PySide6.QtWidgets import QPushButton

from desktop.kinds import kinds_with_new_command


def test_the_start_page_offers_every_kind_of_document(user):
    tiles = {tile.accessibleName() for tile in user.window.start_page.findChildren(QPushButton)}
    assert {kind.new_title for kind in kinds_with_new_command()} <= tiles
    assert not user.action("save").isEnabled()

"""Random edits in the real editor, with every pane following, and then the way back."""

from contextlib import suppress

from PySide6.QtWidgets import QApplication

from rulesets.problems import Refusal
from tests.desktop.atlas.hand import chequerboard, edit_map
from tests.rulesets.atlas.test_random_edits import EDITS, Hand, assert_sound


def assert_shown(editor, map):
    assert editor.canvas.map == map
    assert sorted(editor.table.rows.ids) == list(map.provinces)
    assert set(editor.editing.selection.provinces) <= map.provinces.keys()
    QApplication.processEvents()


def test_undoing_all_gives_every_earlier_map_back(user, seed=5, steps=30):
    mouse = edit_map(user, chequerboard(ruleset="elements"))
    editor, stack = user.workspace.editor, user.workspace.document.undo_stack
    mouse.wheel((150, 150), notches=-5)
    mouse.look()
    hand, maps = Hand(seed, whole_numbers=False), [user.value]
    for name in hand.dice.sample(EDITS * steps, steps):
        hand.aim(user.value)
        editor.editing.selection.choose([hand.other])
        with suppress(Refusal):
            new, _touched = getattr(hand, name)()
            editor.editing.edit(name, lambda _old, new=new: new)
            maps += [new] if new != maps[-1] else []
        assert_shown(editor, maps[-1])
    assert stack.count() == len(maps) - 1 > steps / 2
    for map in reversed(maps[:-1]):
        user.choose("undo")
        assert_shown(editor, map)
    assert user.value == chequerboard(ruleset="elements")
    assert_sound(user.value, set(user.value.provinces))
    assert not user.workspace.document.modified
    stack.setIndex(stack.count())
    assert_shown(editor, maps[-1])
    mouse.look()

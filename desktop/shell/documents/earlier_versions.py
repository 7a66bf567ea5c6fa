"""Choosing one of the versions that are kept of a file."""

from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QWidget

from desktop.versions import saved_at, versions_of
from desktop.widgets import dialogs
from desktop.widgets.basic import label
from desktop.widgets.forms import FormLayout
from rulesets.language import _


def dated_versions(path: Path) -> dict[Path, str]:
    """The file's versions, the newest first, each with the time of its saving."""
    times = {each: QDateTime.fromSecsSinceEpoch(int(saved_at(each))) for each in versions_of(path)}
    return {each: QLocale().toString(at, "ddd d MMM yyyy, HH:mm:ss") for each, at in times.items()}


def choose_version(parent: QWidget) -> tuple[Path, Path] | None:
    """Asks for a file, which need not be readable, and for one of its versions."""
    path = dialogs.choose_file(parent, _("Earlier Versions"), {_("All files"): ""})
    if path is None:
        return None
    if not (versions := dated_versions(path)):
        dialogs.tell(parent, _("No earlier version of “{name}” is kept.").format(name=path.name))
        return None
    form, name = FormLayout(), label(path.name, wrap=True)
    choice = form.add_choice(_("Saved on"), versions)
    accepted = dialogs.run_form(parent, _("Earlier Versions"), _("Open"), name, form, width=360)
    return (path, choice.value) if accepted else None

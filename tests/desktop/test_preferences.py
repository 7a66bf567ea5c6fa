import locale

import pytest

from desktop.preferences import chosen_language


@pytest.mark.parametrize(
    ("system", "language"),
    [
        ("German_Austria.1252", "de"),
        ("de_CH.UTF-8", "de"),
        ("Danish_Denmark.1252", "en"),
        ("C", "en"),
    ],
)
def test_without_variables_the_language_follows_the_locale(monkeypatch, system, language):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(locale, "setlocale", lambda _category: system)
    assert chosen_language() == language

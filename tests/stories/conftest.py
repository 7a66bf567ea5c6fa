import random

import pytest

from rulesets.campaign import founding


@pytest.fixture
def same_dice(monkeypatch):
    monkeypatch.setattr(founding, "new_seed", lambda: 5)
    monkeypatch.setattr(random, "getrandbits", random.Random(5).getrandbits)

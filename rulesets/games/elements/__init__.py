"""Elements: scouts, mana and diceless battles, led by a game master."""

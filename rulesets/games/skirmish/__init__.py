"""D100 role-playing fights with declared actions."""

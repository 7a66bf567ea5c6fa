"""The built-in games. Each folder holds a `ruleset.yaml` and the game's own mechanics."""

"""Players with one idea. Each game's module holds `PLAYERS`: commanders by their titles."""

"""Games in BattleScribe's format, and their rosters."""

"""Other people's games in BattleScribe's format, and the rosters made from them."""

"""The panes around a BattleScribe roster."""

"""The printouts and exports of BattleScribe rosters."""

"""The tabs under the board: the chronicle, the charts and the game's tables."""

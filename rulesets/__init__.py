"""The rules of Heerbann's games and its documents. Needs no Qt."""

"""Computer players: what they share in every game, and how their seats are played."""

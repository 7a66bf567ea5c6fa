"""Fighting a battle out: its steps, its dice and its log."""

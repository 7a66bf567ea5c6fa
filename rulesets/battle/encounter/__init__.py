"""What role-playing fights share: single figures, turns, actions, and odds for a whole party."""

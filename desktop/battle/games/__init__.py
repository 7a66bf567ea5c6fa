"""The trackers of the role-playing games, and the parts that they share."""

"""The tracker that the role-playing games share."""

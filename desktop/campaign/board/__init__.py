"""The map on which a campaign is played, and marching on it."""

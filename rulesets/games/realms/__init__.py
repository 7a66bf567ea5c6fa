"""Realms: province strategy with treaties, in seven shared phases."""

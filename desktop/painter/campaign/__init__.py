"""What a campaign adds to its map: fog, arrows and counters."""

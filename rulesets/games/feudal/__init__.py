"""D10 miniatures battles under a ladder of feudal ranks."""

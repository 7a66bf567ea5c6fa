"""The tracker of `skirmish`, with its hit table."""

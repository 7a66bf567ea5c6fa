"""The workspace for an event, whose organiser judges many lists by the same terms."""

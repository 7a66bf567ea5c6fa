"""The tracker of `midgard`, with its grid."""

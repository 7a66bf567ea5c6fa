"""D20 role-playing fights on a square grid."""

"""The computer players of realms."""

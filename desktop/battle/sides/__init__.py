"""The two sides of a battle, and their situation."""

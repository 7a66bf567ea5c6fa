"""The dialog that founds a campaign."""

"""What a viewer knows of a campaign, and how it is worded."""

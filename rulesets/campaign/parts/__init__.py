"""What a game can say about its campaigns, by concern. Everything has a default."""

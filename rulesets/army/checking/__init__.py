"""The verdict on a roster: its ladder, its limits, and a fix for each problem."""

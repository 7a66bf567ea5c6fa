"""The battle panel: odds, the fight, and the dock beside a roster."""

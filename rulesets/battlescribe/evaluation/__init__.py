"""Works out a roster from its game's data: costs, profiles, options and broken rules."""

"""Progress notes: what is noted of a person's presses, and what follows from it."""

"""Progress notes on the disk: a file for each person, with a note on each line."""

"""Following a game: its set-up, its turns, and putting it right."""

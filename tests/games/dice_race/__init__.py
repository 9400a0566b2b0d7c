"""A dice race: the worked example of docs/extending.md. It runs from `companion/games/`."""

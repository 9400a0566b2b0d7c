"""A dice race: the worked example of docs/architecture.md. It runs from `companion/games/`."""

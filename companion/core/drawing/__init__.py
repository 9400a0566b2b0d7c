"""What things look like, as data. The screen, the paper and the page all draw from it."""

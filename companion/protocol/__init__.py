"""What the parts of the box say to each other, as frozen values."""

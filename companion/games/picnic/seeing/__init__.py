"""What is particular to Picnic in seeing it. None of it is loaded without a camera or a photo."""

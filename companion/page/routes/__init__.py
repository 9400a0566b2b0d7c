"""What a browser can ask of the page, one subject to a file."""

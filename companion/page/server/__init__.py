"""What all routes stand on: the guards, pairing, uploads and the line to the box."""

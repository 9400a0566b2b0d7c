"""What all routes stand on: the guard, pairing, uploads, form fields and the line to the box."""

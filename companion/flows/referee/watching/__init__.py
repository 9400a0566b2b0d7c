"""Refereeing with a camera. None of it is loaded until one is chosen, or a photo is sent."""

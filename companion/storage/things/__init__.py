"""A family's things, and the one way to add, change, delete, bring back and erase them."""

"""The readers of each format that families have. Only the converter's process imports them."""

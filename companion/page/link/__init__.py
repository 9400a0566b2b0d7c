"""The box's end of its link with the page, which is a process of its own."""

TABLE_NOTE = ".table-display.json"
"""While this file is in the data folder, a device expects the page to show it the table."""

"""The box's end of its link with the page, which is a process of its own."""

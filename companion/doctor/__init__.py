"""The checks of `companion doctor`. Each yields findings, and leaves the printing to its caller."""

"""The data and protocols that all else shares: no devices, no I/O, no clock."""

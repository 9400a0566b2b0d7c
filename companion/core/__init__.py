"""The domain that all else shares, as plain values: no devices, no I/O and no clock."""

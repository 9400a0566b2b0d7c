"""The journal keeps every spin and move. docs/journal.md says what damage to it costs."""

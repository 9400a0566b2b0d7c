"""Files that people type, as text and as TOML."""

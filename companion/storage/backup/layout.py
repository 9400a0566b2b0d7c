"""A backup is a zip archive of the data folder, without what is secret, deleted or a copy."""

MARK, FORMAT = "companion-backup", b"1\n"
"""The name and the content of the file in a backup that says how the rest is laid out."""
SETTINGS, JOURNAL = "settings.toml", "journal.sqlite"
JOURNALS_LOG = f"{JOURNAL}-wal"
ELSEWHERE = ".elsewhere"
"""The folder for what the box uses from outside its data folder."""
WHERE_ELSE = f"{ELSEWHERE}/where.json"
"""The file that says whose each of those is, as `holdings.Elsewhere`."""
DEEPEST = 30
"""How many folders deep a file of a backup may lie."""

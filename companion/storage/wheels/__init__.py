"""A family's own wheels. A file goes one way, which `reading` shows whole:

bytes -> text, or rows -> a document (`documents`) -> a wheel (`building`) -> its media (`media`)
"""

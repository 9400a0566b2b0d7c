"""A family's own wheels. A file becomes text or rows, then a document, then a wheel."""

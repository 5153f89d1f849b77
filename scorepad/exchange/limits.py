"""How large a file may be. Twice a century of weekly play fits, in either format."""

FILE_SIZE = 64 * 1024 * 1024
"""In bytes."""

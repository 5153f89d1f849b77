"""The secret keys in links."""

import secrets

KEY_PATTERN = "[A-Za-z0-9]{26}"
# No letters that are read as one another, and no marks at which a message cuts a link short.
_KEY_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"


def new_key() -> str:
    return key_from(secrets.token_bytes(32))


def key_from(unguessable: bytes) -> str:
    """26 letters of five bits each: 130 bits."""
    return "".join(_KEY_LETTERS[byte % len(_KEY_LETTERS)] for byte in unguessable[:26])

"""Who may start a pad."""


def admit_new_pad(code: str) -> None:
    """Raise `Refused` unless this request may start a pad."""


def code_is_required() -> bool:
    return False

"""Reading a form's fields from the address."""

from flask import request


def number_in(name: str, allowed: range, default: int | None = None) -> int | None:
    """None if the field holds anything but one of the allowed numbers."""
    if not (typed := request.args.get(name, "").strip()):
        return default
    return next((number for number in allowed if str(number) == typed), None)

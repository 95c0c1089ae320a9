"""Errors in Norwegian, from `templates/text/LANGUAGE/errors/FAMILY.toml`."""

from collections.abc import Callable

from explain.language.norsk import Language
from explain.language.texts import Texts
from verify.errors import BadInput


def in_norwegian(error: BadInput, language: Language, **labels: Callable[[str], str]) -> str:
    """Words an error that `BadInput.because` made, and any error among its values.

    `labels` says how to show the values of some name. With `kind=title_of`, a value named `kind`
    is shown as `title_of(value)`. An error without a key gets a general message.
    """

    def shown(name: str, value: object) -> object:
        if isinstance(value, BadInput):
            return in_norwegian(value, language, **labels)
        return labels[name](str(value)) if name in labels else value

    if error.key is None:
        return Texts(language, "page").plain("bad-input")
    family, _, key = error.key.partition(".")
    values = {name: shown(name, value) for name, value in error.values.items()}
    return Texts(language, f"errors/{family}").plain(key, **values)

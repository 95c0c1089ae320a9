"""Imports Typst, which is not installed on Windows on Arm, or says what to do without it."""

from verify.errors import BadInput

try:
    import typst
except ModuleNotFoundError as error:
    raise BadInput.because(
        "typst.missing",
        "This format needs Typst, which is not installed. Choose HTML and print it from the "
        "browser, or run: pip install typst (on Windows on Arm, with the x86-64 Python).",
    ) from error

__all__ = ["typst"]

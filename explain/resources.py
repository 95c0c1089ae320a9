"""Where the templates are: inside the package when installed, beside it in a checkout."""

from pathlib import Path

_PACKAGED = Path(__file__).with_name("templates")
TEMPLATES = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[1] / "templates"

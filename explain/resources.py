"""Where the templates are: inside the package when installed, beside it in a checkout."""

from pathlib import Path
from typing import Literal

Language = Literal["nb", "nn"]
"""The written standards that `templates/text` has a folder for: bokmål and nynorsk."""

_PACKAGED = Path(__file__).with_name("templates")
TEMPLATES = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[1] / "templates"

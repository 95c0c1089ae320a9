"""A recipe: a small TOML file with a teacher's choices, house rules and own situations."""

from explain.worksheet.recipe.file import (
    MOST_SITUATIONS,
    RecipeFile,
    read_recipe,
    recipe_in,
    shipped,
    to_toml,
)
from explain.worksheet.recipe.model import DEFAULT_YEAR, FIXED_BY_DIAGNOSTIC, Recipe, default_count

__all__ = [
    "DEFAULT_YEAR",
    "FIXED_BY_DIAGNOSTIC",
    "MOST_SITUATIONS",
    "Recipe",
    "RecipeFile",
    "default_count",
    "read_recipe",
    "recipe_in",
    "shipped",
    "to_toml",
]

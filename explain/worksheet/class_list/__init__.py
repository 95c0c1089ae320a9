"""Reads a class list as teachers have it, shows what was read, and asks where it is not plain."""

from explain.worksheet.class_list.model import ROLES, Choice, ClassList, Column, Entry, Role
from explain.worksheet.class_list.reading import (
    as_text,
    parse_class_list,
    read,
    without_years_and_layouts,
)
from explain.worksheet.spreadsheet import MOST_MIB

__all__ = [
    "MOST_MIB",
    "ROLES",
    "Choice",
    "ClassList",
    "Column",
    "Entry",
    "Role",
    "as_text",
    "parse_class_list",
    "read",
    "without_years_and_layouts",
]

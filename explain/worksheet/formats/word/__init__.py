"""The pupils' sheets and the key as Word files that a teacher can edit.

They are written as text, since the libraries for Word need lxml, which a browser does not have.
"""

from explain.worksheet.class_set import ClassSet, Export
from explain.worksheet.formats.word.package import document
from explain.worksheet.pages import NAMES, paged


def export(class_set: ClassSet) -> Export:
    return Export({f"{name}.docx": document(paged(class_set, name)) for name in NAMES})

"""How a later run knows a file as one that it may replace.

A seal is the digest of the rest of the file, kept where the file's readers pass over it. Any edit
breaks the seal, so a teacher's own changes are never overwritten.
"""

import re
from hashlib import sha256

GENERATOR = "Regelvakt"
"""The name that files give for the program that made them."""

_PREFIX = f"{GENERATOR} sha256:"
_DIGEST_IN_NAME = 16
_SEAL_LENGTH = len(_PREFIX) + 64
_SEAL = re.compile(f'(?:<!-- |% |,\n "seal": ")?{_PREFIX}([0-9a-f]{{64}})(?: -->\n|\n|")?'.encode())
_LONGEST_OPENING = len(',\n "seal": "')

# The first release wrote these files without a seal. They name the program in one of these ways.
_UNSEALED_NAME = re.compile(r"(oppgaver|fasit)\.\w+|moodle\.xml|qti\.zip|kahoot\.xlsx")
_UNSEALED_SIGN = re.compile(
    rb'<meta name="generator" content="Regelvakt">|/Keywords ?\(Regelvakt\)'
    rb'|"generator": "Regelvakt"|<!-- Regelvakt -->|\x09\x00Regelvakt\Z'
)


def sealed(name: str, content: bytes) -> bytes:
    """Adds a seal to a page, a PDF, a JSON or XML document, or a zip file, unless it has one."""
    if _is_intact(content):
        return content
    if name.endswith(".pdf"):
        # A comment after the cross-reference table moves nothing that the table points to.
        place, form = content.rindex(b"startxref"), "% {}\n"
    elif name.endswith(".json"):
        place, form = content.rindex(b"\n}"), ',\n "seal": "{}"'
    elif name.endswith((".docx", ".xlsx", ".zip")):
        # A zip file ends with the length of its comment, which is empty so far, and the comment.
        content = content.removesuffix(b"\0\0") + _SEAL_LENGTH.to_bytes(2, "little")
        place, form = len(content), "{}"
    else:
        place, form = len(content), "<!-- {} -->\n"
    seal = form.format(f"{_PREFIX}{sha256(content).hexdigest()}")
    return content[:place] + seal.encode() + content[place:]


def named_by_content(name: str, content: bytes) -> str:
    """A file that has no room for a seal has the digest in its name instead."""
    return f"{sha256(content).hexdigest()[:_DIGEST_IN_NAME]}-{name}"


def is_named_by_content(name: str, content: bytes) -> bool:
    return name == named_by_content(name[_DIGEST_IN_NAME + 1 :], content)


def is_ours(name: str, content: bytes) -> bool:
    """Whether Regelvakt wrote this file, and, if it has a seal, whether it is unedited."""
    if is_named_by_content(name, content):
        return True
    if _PREFIX.encode() in content:
        return _is_intact(content)
    return bool(_UNSEALED_NAME.fullmatch(name) and _UNSEALED_SIGN.search(content))


def _is_intact(content: bytes) -> bool:
    # The seal comes after all text that a user wrote, and is followed by a few bytes at most.
    if (place := content.rfind(_PREFIX.encode())) < 0:
        return False
    if (seal := _SEAL.search(content, max(0, place - _LONGEST_OPENING))) is None:
        return False
    rest = content[: seal.start()] + content[seal.end() :]
    return sha256(rest).hexdigest().encode() == seal[1]

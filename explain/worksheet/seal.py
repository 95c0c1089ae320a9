"""How a later run knows a file as one that it may replace.

A seal is the digest of the rest of the file, kept where the file's readers pass over it. Any edit
breaks the seal, so a teacher's own changes are never overwritten.
"""

import re
from hashlib import sha256

GENERATOR = "Regelvakt"
"""The name that files give for the program that made them."""

_SEAL = re.compile(f"(?:<!--|%) {GENERATOR} sha256:([0-9a-f]{{64}})(?: -->)?\n".encode())

# The first release wrote these files without a seal. They name the program in one of these ways.
_UNSEALED_NAME = re.compile(r"(oppgaver|fasit)\.\w+|moodle\.xml|qti\.zip|kahoot\.xlsx")
_UNSEALED_SIGN = re.compile(
    rb'<meta name="generator" content="Regelvakt">|/Keywords ?\(Regelvakt\)'
    rb'|"generator": "Regelvakt"|<!-- Regelvakt -->|\x09\x00Regelvakt\Z'
)


def sealed(name: str, content: bytes) -> bytes:
    seal = f"{GENERATOR} sha256:{sha256(content).hexdigest()}"
    if not name.endswith(".pdf"):
        return content + f"<!-- {seal} -->\n".encode()
    # A comment after the cross-reference table moves nothing that the table points to.
    body, keyword, end = content.rpartition(b"startxref")
    return body + f"% {seal}\n".encode() + keyword + end


def is_ours(name: str, content: bytes) -> bool:
    """Whether Regelvakt wrote this file, and, if it has a seal, whether it is unedited."""
    if seals := list(_SEAL.finditer(content)):
        rest = content[: seals[-1].start()] + content[seals[-1].end() :]
        return sha256(rest).hexdigest().encode() == seals[-1][1]
    return bool(_UNSEALED_NAME.fullmatch(name) and _UNSEALED_SIGN.search(content))

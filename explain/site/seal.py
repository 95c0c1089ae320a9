"""Each file carries its own digest, so that a later run replaces only what nobody has edited."""

import re
from hashlib import sha256

from explain.worksheet.class_set import MARK

_SEAL = re.compile(f"(?:<!--|%) {MARK} sha256:([0-9a-f]{{64}})(?: -->)?\n".encode())


def sealed(name: str, content: bytes) -> bytes:
    seal = f"{MARK} sha256:{sha256(content).hexdigest()}"
    if not name.endswith(".pdf"):
        return content + f"<!-- {seal} -->\n".encode()
    # A comment after the cross-reference table moves nothing that the table points to.
    body, keyword, end = content.rpartition(b"startxref")
    return body + f"% {seal}\n".encode() + keyword + end


def is_intact(content: bytes) -> bool:
    if (seal := _SEAL.search(content)) is None:
        return False
    rest = content[: seal.start()] + content[seal.end() :]
    return sha256(rest).hexdigest().encode() == seal[1]

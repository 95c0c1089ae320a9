"""Zip files that are the same bytes every time."""

from collections.abc import Mapping
from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

TIMESTAMP = datetime(2000, 1, 1)
_UNIX = 3


def pack(files: Mapping[str, bytes]) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name, TIMESTAMP.timetuple()[:6])
            entry.create_system, entry.external_attr = _UNIX, 0o644 << 16
            archive.writestr(entry, content, ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED)
    return packed.getvalue()


def repack(written: BytesIO) -> bytes:
    with ZipFile(written) as archive:
        return pack({name: archive.read(name) for name in archive.namelist()})

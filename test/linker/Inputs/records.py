"""Writes records.obj, with the OMF records that Microsoft's and Borland's tools use and NASM does not."""

from pathlib import Path


def record(kind, *parts):
    body = b"".join(bytes.fromhex(part) if isinstance(part, str) else bytes([len(part)]) + part for part in parts)
    return bytes([kind]) + (len(body) + 1).to_bytes(2, "little") + body + b"\0"


Path("records.obj").write_bytes(b"".join([
    record(0x80, b"records"),
    record(0x96, b"_TEXT", b"CODE"),
    record(0x98, "28 1100 01 02 01"),
    record(0xB4, b"local", "00"),                                 # LEXTDEF
    record(0xB6, "00 01", b"local", "0500 00"),                   # LPUBDEF, at offset 5
    record(0x9C, "08 01"),                                        # Target thread 0 is the external.
    record(0xA2, "01 0000 0300 0200", "0100 0000", b"\0\0", "0300 0000", b"\xAA"),  # 3 dup (local, 3 dup (0AAh))
    record(0x9C, "C4 09 5C"),
    record(0xA0, "01 0F00 0100"),
    record(0xB2, "01 01 0F00 3312"),                              # BAKPAT adds 1233h.
    record(0x8A, "00"),
]))

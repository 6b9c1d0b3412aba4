"""lookup.py LIBRARY MODULE NAME...: finds each name in an OMF library's dictionary by hashing, as DOS linkers do."""

import struct
import sys
from pathlib import Path

data = Path(sys.argv[1]).read_bytes()
page, dictionary, blocks = struct.unpack_from("<HIH", data, 1)


def fold(characters, left):
    value = 0
    for character in characters:
        value = (value << left | value >> 16 - left) & 0xFFFF ^ (character | 0x20)
    return value


def page_of(name):
    forwards, backwards = bytes([len(name)]) + name[:-1], name[::-1]
    block, block_step = fold(forwards, 2) % blocks, fold(backwards, 2) % blocks or 1
    bucket, bucket_step = fold(backwards, 14) % 37, fold(forwards, 14) % 37 or 1
    for _ in range(blocks):
        table = data[dictionary + 512 * block:][:512]
        for _ in range(37):
            if not table[bucket]:
                break
            entry = table[2 * table[bucket]:]
            if entry[1:1 + entry[0]] == name:
                return struct.unpack_from("<H", entry, 1 + entry[0])[0]
            bucket = (bucket + bucket_step) % 37
        assert table[bucket] or table[37] == 0xFF, f"{name} is missing"
        block = (block + block_step) % blocks


for symbol in sys.argv[3:]:
    assert data[page_of(symbol.encode()) * (page + 3) + 4:].startswith(sys.argv[2].encode())

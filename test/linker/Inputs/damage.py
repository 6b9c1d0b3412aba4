"""damage.py OBJECT COUNT [OPTION...]: links copies with one byte changed, and expects a program or a clean error."""

import random
import subprocess
import sys
from pathlib import Path


def without_checksums(data):
    """An OMF record may have 0 for its checksum, which lets the damage reach the parser."""
    position = 0
    while data[0] == 0x80 and position < len(data):
        position += 3 + int.from_bytes(data[position + 1:position + 3], "little")
        data[position - 1] = 0
    return data


original = without_checksums(bytearray(Path(sys.argv[1]).read_bytes()))
generator = random.Random(1)
refused = 0
for _ in range(int(sys.argv[2])):
    data = original.copy()
    position = generator.randrange(len(data))
    data[position] = generator.choice([0, 1, 0x80, 0xFF, data[position] ^ 1 << generator.randrange(8)])
    Path("damaged.obj").write_bytes(data)
    done = subprocess.run(["segld", "damaged.obj", "-o", "damaged.out", *sys.argv[3:]], capture_output=True, timeout=20)
    assert done.returncode in (0, 1), f"byte {position} = {data[position]}: status {done.returncode}"
    assert Path("damaged.out").exists() == (done.returncode == 0)
    refused += done.returncode
assert refused

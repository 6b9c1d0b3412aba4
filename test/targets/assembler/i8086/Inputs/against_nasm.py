"""Assembles every form of every instruction with segas and with NASM, and compares the bytes."""
import itertools
import re
import subprocess
import sys

from omf import pieces

REGISTERS = {"word": "ax cx dx bx sp bp si di".split(), "byte": "al cl dl bl ah ch dh bh".split()}
CONSTANTS = {"word": ["0", "1", "127", "128", "-1", "-128", "-129", "65408", "65535", "4660"],
             "byte": ["0", "1", "127", "128", "255", "-1", "-128"]}
ADDRESSES = [f"[{base}{offset}]" for base in "bx bp si di bx+si bx+di bp+si bp+di".split()
             for offset in ["", "+127", "-128", "+128", "+65535"]]
ADDRESSES += ["ds:[0]", "ds:[4660]", "es:[5]", "cs:[bx]", "ss:[si+2]", "ds:[bp]", "es:[bp+di+300]"]
FEW = ADDRESSES[::9] + ADDRESSES[-7:]
PLAIN = """iret into movsb movsw cmpsb cmpsw lodsb lodsw outsb outsw xlatb stosb stosw scasb scasw insb insw cbw cwd clc
stc cmc cld std cli sti lahf sahf pushf popf nop hlt wait aaa aas daa das aam aad pusha popa leave clts ret retf"""


def sized_forms(size):
    registers, constants = REGISTERS[size], CONSTANTS[size]
    memory = [f"{size} ptr {address}" for address in FEW]
    places = registers + memory
    for name in "add or adc sbb and sub xor cmp mov test xchg".split():
        pairs = [*itertools.product(registers, places), *itertools.product(memory, registers)]
        pairs += itertools.product(places, constants) if name != "xchg" else []
        yield from (f"{name} {a}, {b}" for a, b in pairs)
    yield from (f"{name} {a}" for name in "inc dec not neg mul imul div idiv".split() for a in places)
    for name in "rol ror rcl rcr shl sal shr sar".split():
        yield from (f"{name} {a}, {count}" for a in places for count in ["1", "cl", "5"])
    for port in ["dx", "0", "255"]:
        yield from [f"in {registers[0]}, {port}", f"out {port}, {registers[0]}"]


def forms():
    yield from sized_forms("byte")
    yield from sized_forms("word")
    words = REGISTERS["word"] + [f"word ptr {address}" for address in ADDRESSES]
    for a in words:
        yield from (f"{name} {a}" for name in "push pop jmp call lldt sldt lmsw smsw ltr str verr verw".split())
        yield from (f"mov {a}, {segment}" for segment in "es cs ss ds".split())
        yield from (f"mov {segment}, {a}" for segment in "es ss ds".split())
        yield from [f"imul dx, {a}, 5", f"imul si, {a}, 500", f"lar ax, {a}", f"lsl di, {a}", f"arpl {a}, cx"]
    for a in ADDRESSES:
        yield from (f"{name} si, {a}" for name in "lds les bound".split())
        yield from (f"{name} {a}" for name in ["lgdt", "sgdt", "lidt", "sidt", "jmp dword ptr", "call dword ptr"])
    yield from (f"lea di, {a}" for a in ADDRESSES if ":" not in a)
    yield from (f"push {a}" for a in CONSTANTS["word"] + "es cs ss ds".split())
    yield from (f"pop {a}" for a in "es ss ds".split())
    yield from PLAIN.split()
    yield from ["ret 4", "retf 260", "int 33", "int 255", "enter 300, 2", "aam 16", "aad 7", "imul bx, -3", "rep movsw",
                "repe cmpsb", "repne scasb", "lock inc word ptr [bx]", "jmp 61440:65520", "call 1:2"]


def for_nasm(line):
    line = line.replace("dword ptr", "far").replace(" ptr", "")
    return re.sub(r"(\w\w):\[", r"[\1:", re.sub(r"ds:\[(\d)", r"[\1", line))


def main(segas, scratch):
    lines = list(forms())
    per_segment = 4000  # Each instruction gets eight bytes.
    with open(scratch + ".asm", "w") as out:
        out.write(".286\n")
        for start in range(0, len(lines), per_segment):
            body = "".join(f"{line}\nalign 8\n" for line in lines[start:start + per_segment])
            out.write(f"s{start} segment 'CODE'\n{body}s{start} ends\n")
    with open(scratch + ".nasm", "w") as out:
        out.write("bits 16\n" + "".join(f"{for_nasm(line)}\nalign 8\n" for line in lines))
    subprocess.run([segas, scratch + ".asm", "-o", scratch + ".obj"], check=True)
    subprocess.run([segas, "-S", scratch + ".asm", "-o", scratch + ".again.asm"], check=True)
    subprocess.run([segas, scratch + ".again.asm", "-o", scratch + ".again.obj"], check=True)
    subprocess.run(["nasm", "-w-all", scratch + ".nasm", "-o", scratch + ".bin"], check=True)
    ours, theirs = b"".join(pieces(scratch + ".obj")), open(scratch + ".bin", "rb").read()
    assert ours == b"".join(pieces(scratch + ".again.obj")), "printing changed the code"
    wrong = 0
    for index, line in enumerate(lines):
        a, b = ours[8 * index:][:8], theirs[8 * index:][:8]
        if a != b:
            print(f"{line}: {a.hex()} but NASM has {b.hex()}")
            wrong += 1
    print(f"{len(lines) - wrong} of {len(lines)} forms agree")
    return wrong != 0


sys.exit(main(*sys.argv[1:]))

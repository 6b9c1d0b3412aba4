"""Checks all 65,536 first words against GNU binutils: which are instructions, and what their assembly encodes to."""
import re
import subprocess
import sys

segas, scratch = sys.argv[1:]
TARGET = "--target=m68k-none"
# Four words that serve as any extension but never read past their end, and a TRAPV to end the group.
TAIL = bytes.fromhex("0014 3012 7856 3011 4e76")
STRIDE = 2 + len(TAIL)


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def write(suffix, data):
    with open(scratch + suffix, "wb") as out:
        out.write(data)
    return scratch + suffix


def code_of(path):
    run("m68k-linux-gnu-objcopy", "-O", "binary", "-j", ".text", path, scratch + ".text")
    return open(scratch + ".text", "rb").read()


def disassemble(image):
    """The text of each first word that is an instruction, with HERE for its own address."""
    lines = iter(re.findall(r"^\t(.*)$", run(segas, TARGET, "--disassemble", image), re.M)[2:])
    for word in range(0x10000):
        text = next(lines)
        while next(lines) != "trapv":
            pass
        if not text.startswith("dc.w"):
            yield word, re.sub(r"origin([-+]\d+)?", lambda m: f"HERE{int(m[1] or 0) - word * STRIDE:+}", text)


def is_known_to_binutils_only(word):
    """Line F, SUBQ.B on an address register, and a marker of jump tables."""
    return word >= 0xF000 or word & 0xF1F8 == 0x5108 or word == 0x4AFD


image = write(".bin", b"".join(word.to_bytes(2, "big") + TAIL for word in range(0x10000)))
ours = dict(disassemble(image))
listing = run("m68k-linux-gnu-objdump", "-D", "-b", "binary", "-m", "m68k:68000", "--no-show-raw-insn", image)
starts = (int(address, 16) for address in re.findall(r"^ *(\w+):\t[^.]", listing, re.M))
theirs = {at // STRIDE for at in starts if at % STRIDE == 0 and not is_known_to_binutils_only(at // STRIDE)}
assert set(ours) == theirs, [f"{word:04x}" for word in sorted(set(ours) ^ theirs)][:40]

# GNU as refuses a branch to an odd address.
texts = {word: text for word, text in ours.items() if not (word >> 12 == 6 and word & 1)}
source = "".join(f"\t{text}\n\tALIGN\n" for text in texts.values())
run(segas, TARGET, "-o", scratch + ".o",
    write(".s", source.replace("HERE", "*").replace("ALIGN", "cnop 0,16").encode()))
run("m68k-linux-gnu-as", "-m68000", "--register-prefix-optional", "-o", scratch + ".gnu.o",
    write(".gnu.s", source.replace("HERE", ".").replace("ALIGN", ".balignw 16,0x4e71").encode()))
mine, gnu = code_of(scratch + ".o"), code_of(scratch + ".gnu.o")
wrong = 0
for index, (word, text) in enumerate(texts.items()):
    a, b = mine[16 * index:16 * index + 16], gnu[16 * index:16 * index + 16]
    # ADD #n,Dn and its kin have a twin, ADDI, which both assemblers prefer.
    has_twin = word >= 0x8000 and "#" in text
    if a != b or (int.from_bytes(a[:2], "big") != word and not has_twin):
        print(f"{word:04x} {text}: {a.hex()} but GNU as has {b.hex()}")
        wrong += 1
print(f"{len(ours)} instructions, {wrong} wrong")
sys.exit(wrong != 0)

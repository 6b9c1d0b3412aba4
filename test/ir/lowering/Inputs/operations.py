"""Prints IR that tries integer operations of many widths on edge values, and reports those that differ from Python's.

Usage: operations.py SEED COUNT
"""

import sys
from random import Random

WIDTHS = [1, 7, 8, 16, 16, 24, 32, 32, 32, 37, 64, 64]
ORDERS = {"lt": int.__lt__, "le": int.__le__, "gt": int.__gt__, "ge": int.__ge__}
random = Random(int(sys.argv[1]))


def signed(value, bits):
    return value - (value >> bits - 1 << bits)


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def result_of(name, a, b, bits):
    """None where the operation is undefined."""
    x, y = signed(a, bits), signed(b, bits)
    if name in ("shl", "lshr", "ashr", "rotl"):
        if b >= bits:
            return None
        return {"shl": a << b, "lshr": a >> b, "ashr": x >> b, "rotl": a << b | a >> bits - b}[name]
    if name in ("udiv", "urem", "sdiv", "srem"):
        if b == 0 or (y == -1 and x == -(1 << bits - 1)):
            return None
        return {"udiv": a // b, "urem": a % b, "sdiv": quotient(x, y), "srem": x - quotient(x, y) * y}[name]
    if name[:5] in ("cmp s", "cmp u"):
        return int(ORDERS[name[5:]](*((x, y) if name[4] == "s" else (a, b))))
    return {"add": a + b, "sub": a - b, "mul": a * b, "and": a & b, "or": a | b, "xor": a ^ b, "cmp eq": int(a == b),
            "cmp ne": int(a != b)}[name]


def edge(bits):
    power = 1 << random.choice([random.randrange(bits), bits - 1, bits // 2, max(bits // 2 - 1, 0)])
    value = random.choice([power, power - 1, power + 1, random.randrange(bits), random.randrange(300), 10, 1000,
                           random.getrandbits(bits), random.getrandbits(bits) >> bits // 2 << bits // 2])
    return random.choice([value, value, -value]) % (1 << bits)


class Operand:
    """A constant, or an argument that is whole, extended, or has only a high half."""

    def __init__(self, name, bits, is_count):
        self.name, self.bits, self.is_count = name, bits, is_count
        shapes = ["whole", "constant"] + (["zext", "sext", "high"] if bits > 8 else [])
        self.shape = random.choice(shapes + ["constant"] * (name == "b"))
        self.constant = random.randrange(bits) if is_count else edge(bits)
        self.kept = random.choice([8, bits // 2])

    def code(self):
        name, bits = self.name, self.bits
        if self.shape == "constant":
            return f"  %{name}: i{bits} = add {signed(self.constant, bits)}, 0\n"
        cut = f"trunc %{name}0" if bits < 64 else f"add %{name}0, 0"
        if self.shape == "whole":
            return f"  %{name}: i{bits} = {cut}\n"
        if self.shape == "high":
            return f"  %{name}1: i{bits} = {cut}\n  %{name}: i{bits} = shl %{name}1, {bits // 2}\n"
        return f"  %{name}1: i{self.kept} = trunc %{name}0\n  %{name}: i{bits} = {self.shape} %{name}1\n"

    def sample(self):
        """An argument, and the operand's value for it."""
        argument = random.randrange(self.bits) if self.is_count else edge(self.bits)
        low = argument % (1 << max(self.kept, 1))
        value = {"whole": argument, "constant": self.constant, "zext": low, "sext": signed(low, max(self.kept, 1)),
                 "high": argument << self.bits // 2}[self.shape]
        return argument, value % (1 << self.bits)


def case(number):
    """A function, and the calls that check it."""
    name = random.choice(["add", "sub", "and", "or", "xor", "cmp eq", "cmp ne", "rotl"] +
                         ["mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr"] * 2 +
                         [f"cmp {random.choice('su')}{random.choice(list(ORDERS))}"] * 4)
    bits = random.choice(WIDTHS)
    a, b = Operand("a", bits, False), Operand("b", bits, name in ("shl", "lshr", "ashr", "rotl"))
    result_bits = 1 if name.startswith("cmp") else bits
    used = random.choice([result_bits, result_bits, min(result_bits, 16)])
    text = f"function nearcode @f{number}(i64 %a0, i64 %b0) -> i64 noinline {{\nentry:\n{a.code()}{b.code()}"
    text += f"  %r: i{result_bits} = {name} %a, %b\n"
    text += f"  %u: i{used} = trunc %r\n" if used < result_bits else f"  %u: i{used} = or %r, 0\n"
    text += f"  %w: i64 = {'zext %u' if used < 64 else 'or %u, 0'}\n  return %w\n}}\n"
    calls = ""
    for attempt in range(12):
        (x, first), (y, second) = a.sample(), b.sample()
        expected = result_of(name, first, second, bits)
        if expected is not None:
            calls += f"  %r{attempt}: i64 = call @f{number}, i64 {signed(x, 64)}, i64 {signed(y, 64)}\n"
            calls += f"  call @check, i32 {number}, %r{attempt}, i64 {signed(expected % (1 << used), 64)}\n"
    return text + f"function nearcode @t{number}() -> void noinline {{\nentry:\n{calls}  return\n}}\n"


def main():
    count = int(sys.argv[2])
    print('''variable near @wrong size 12 align 1 = "wrong: %ld\\0A\\00"
variable near @done size 5 align 1 = "done\\00"
function nearcode @_printf(near, ...) -> i16
function nearcode @_puts(near) -> i16
function nearcode @check(i32 %number, i64 %found, i64 %expected) -> void noinline {
entry:
  %same: i1 = cmp eq %found, %expected
  branch %same [end, report]
report:
  %ignored: i16 = call @_printf, @wrong, %number as (near, i32, ...) -> i16
  jump [end]
end:
  return
}''')
    print("".join(map(case, range(count))))
    calls = "".join(f"  call @t{number}\n" for number in range(count))
    print(f"function nearcode @_main() -> i16 {{\nentry:\n{calls}  %ignored: i16 = call @_puts, @done")
    print("  return i16 0\n}")


main()

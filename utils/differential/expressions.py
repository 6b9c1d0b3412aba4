"""Random C expressions that have no undefined behaviour, and one value whatever the size of `int`.

Each expression carries bounds on its value, and its type under both sizes of `int`. An operation is written plainly
where the bounds show that it is exact under both, which gives the optimizer real signed arithmetic to reason about.
Elsewhere it is done in an unsigned type and wraps.
"""

from dataclasses import dataclass
from random import Random

INT_SIZES = (16, 32)


@dataclass(frozen=True, order=True)
class Integer:
    """An integer type. Of two promoted types, the greater is the one that C converts both to."""

    bits: int
    unsigned: bool

    @property
    def name(self) -> str:
        return f"{'u' * self.unsigned}int{self.bits}_t"

    @property
    def low(self) -> int:
        return 0 if self.unsigned else -(1 << self.bits - 1)

    @property
    def high(self) -> int:
        return self.low + (1 << self.bits) - 1

    def holds(self, *values: int) -> bool:
        return all(self.low <= value <= self.high for value in values)

    def promoted(self) -> tuple["Integer", ...]:
        return tuple(self if self.bits >= size else Integer(size, False) for size in INT_SIZES)


INT16, INT32 = Integer(16, False), Integer(32, False)
TYPES = [Integer(bits, unsigned) for bits in (8, 16, 32, 64) for unsigned in (False, True)]


@dataclass(frozen=True)
class Expression:
    text: str
    types: tuple[Integer, ...]
    low: int
    high: int

    def __str__(self) -> str:
        return self.text


def anything(text: str, kind: Integer) -> Expression:
    return Expression(text, kind.promoted(), kind.low, kind.high)


def small(text: str, low: int, high: int) -> Expression:
    """An `int` within known bounds."""
    return Expression(text, INT16.promoted(), low, high)


def literal(value: int) -> Expression:
    if abs(value) <= INT16.high:
        return small(f"({value})" if value < 0 else str(value), value, value)
    kind = next(each for each in TYPES if each.holds(value))
    suffix = "ULL" if kind.bits == 64 else "UL"
    return Expression(f"({kind.name}){value % (1 << kind.bits):#x}{suffix}", kind.promoted(), value, value)


def cast(value: Expression, kind: Integer) -> Expression:
    text = f"({kind.name}){value}"
    if kind.holds(value.low, value.high):
        return Expression(text, kind.promoted(), value.low, value.high)
    return anything(text, kind)


def common_types(a: Expression, b: Expression) -> tuple[Integer, ...]:
    return tuple(map(max, a.types, b.types))


def reconciled(a: Expression, b: Expression) -> tuple[Expression, Expression]:
    """Casts both operands if C's own conversions could change either."""
    if all(kind.holds(a.low, a.high, b.low, b.high) for kind in common_types(a, b)):
        return a, b
    kind = common_types(a, b)[0]
    return cast(a, kind), cast(b, kind)


def exact(text: str, types: tuple[Integer, ...], *values: int) -> Expression | None:
    return Expression(text, types, min(values), max(values)) if all(kind.holds(*values) for kind in types) else None


def wrapping(a: Expression, operator: str, b: Expression, kind: Integer) -> Expression:
    unsigned = "unsigned" if kind.bits == 16 else Integer(kind.bits, True).name
    right = b if operator == "<<" else f"({unsigned}){b}"
    return anything(f"({kind.name})(({unsigned}){a} {operator} {right})", kind)


def arithmetic(a: Expression, operator: str, b: Expression) -> Expression:
    a, b = reconciled(a, b)
    results = [{"+": x + y, "-": x - y, "*": x * y}[operator] for x in (a.low, a.high) for y in (b.low, b.high)]
    types = common_types(a, b)
    return exact(f"({a} {operator} {b})", types, *results) or wrapping(a, operator, b, types[0])


def bitwise(a: Expression, operator: str, b: Expression) -> Expression:
    a, b = reconciled(a, b)
    high = (1 << max((~each if each < 0 else each).bit_length() for each in (a.low, a.high, b.low, b.high))) - 1
    low = 0 if min(a.low, b.low) >= 0 else ~high
    masks = [each.high for each in (a, b) if each.low >= 0]
    if operator == "&" and masks:
        low, high = 0, min(masks)
    return Expression(f"({a} {operator} {b})", common_types(a, b), low, high)


def division(a: Expression, operator: str, b: Expression) -> Expression:
    a, b = reconciled(a, b)
    types = common_types(a, b)
    magnitude = max(-a.low, a.high, 0)
    if operator == "%":
        magnitude = min(magnitude, max(-b.low, b.high, 1))
    negative = a.low < 0 or (operator == "/" and b.low < 0)
    low, high = max(-magnitude, types[0].low) if negative else 0, min(magnitude, types[0].high)
    guards = [f"{b} == 0"] if b.low <= 0 <= b.high else []
    if a.low == types[0].low and b.low <= -1 <= b.high:
        guards.append(f"{b} == -1")
    text = f"({a} {operator} {b})"
    return Expression(f"({' || '.join(guards)} ? 0 : {text})" if guards else text, types, low, high)


def below(value: Expression, limit: int) -> Expression:
    """A number from 0 up to, but not including, `limit`."""
    if 0 <= value.low and value.high < limit:
        return value
    if limit & (limit - 1) == 0:
        return bitwise(value, "&", literal(limit - 1))
    remainder = division(cast(value, Integer(16, True)), "%", literal(limit))
    return Expression(remainder.text, remainder.types, 0, limit - 1)


def shift(a: Expression, operator: str, count: Expression) -> Expression:
    count = below(count, a.types[0].bits)
    text = f"({a} {operator} {count})"
    if operator == ">>":
        results = [x >> y for x in (a.low, a.high) for y in (count.low, count.high)]
        return Expression(text, a.types, min(results), max(results))
    plain = exact(text, a.types, a.low << count.low, a.high << count.high) if a.low >= 0 else None
    return plain or wrapping(a, operator, count, a.types[0])


def comparison(a: Expression, operator: str, b: Expression) -> Expression:
    a, b = reconciled(a, b)
    return small(f"({a} {operator} {b})", 0, 1)


def logical(a: Expression, operator: str, b: Expression) -> Expression:
    return small(f"({a} {operator} {b})", 0, 1)


def choice(condition: Expression, a: Expression, b: Expression) -> Expression:
    a, b = reconciled(a, b)
    return Expression(f"({condition} ? {a} : {b})", common_types(a, b), min(a.low, b.low), max(a.high, b.high))


def rotation(value: Expression, count: int, bits: int) -> Expression:
    value = cast(value, Integer(bits, True))
    halves = bitwise(shift(value, "<<", literal(count)), "|", shift(value, ">>", literal(bits - count)))
    return cast(halves, Integer(bits, True))


def interesting_number(random: Random, kind: Integer) -> int:
    """Mostly small, or next to a power of two."""
    value = random.choice([
        random.randint(0, 3), random.randint(0, 17), random.randint(-20, 300), random.getrandbits(kind.bits),
        (1 << random.randrange(kind.bits)) + random.randint(-1, 1), (1 << random.choice([7, 8, 15, 16])) - 1,
        random.choice([kind.low, kind.high, -1]),
    ])
    return (value - kind.low) % (1 << kind.bits) + kind.low

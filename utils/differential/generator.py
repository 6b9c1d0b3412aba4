"""Random C programs that print one checksum, the same on every target.

Expressions have no side effects, every variable is initialized, and every loop is bounded. A line that is indented and
does not end in KEEP can be deleted, with the lines indented under it, and the program stays well defined.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

import expressions as ex
from expressions import INT16, INT32, TYPES, Expression, Integer

KEEP = "/**/"
LENGTH = 8  # Every pointer has at least this many elements ahead of it.
DEPTH = 3  # Of recursion.
RELATIONS = ["<", "<=", ">", ">=", "==", "!="]
PRELUDE = """#include <stdint.h>
#include <string.h>
int putchar(int);
#ifdef __MSDOS__
#define FAR __far
#define HUGE __huge
#else
#define FAR
#define HUGE
#endif
#ifdef __TINY__
#define FAR_DATA
#define HUGE_DATA
#define STRIDE 1L
#else
#define FAR_DATA FAR
#define HUGE_DATA HUGE
#define STRIDE 1171L
#endif
#if defined __m68k__ || defined __BIG_ENDIAN__
#define PART(index, count) ((count) - 1 - (index))
#else
#define PART(index, count) (index)
#endif
union word { uint32_t whole; uint16_t halves[2]; uint8_t bytes[4]; };
static uint32_t checksum;
static void mix(uint32_t value) { checksum = (checksum << 5) + (checksum >> 27) + checksum + value; }
static void print(void) { for (int i = 28; i >= 0; i -= 4) putchar("0123456789abcdef"[checksum >> i & 15]); }"""


@dataclass(frozen=True)
class Place:
    """An integer that can be named as it is."""

    value: Expression
    kind: Integer | None  # None if it must not be assigned to.


@dataclass(frozen=True)
class Array:
    """An array, or a pointer into one."""

    name: str
    kind: Integer
    length: int = LENGTH
    space: str = ""
    is_pointer: bool = False

    def at(self, index: Expression | int | str) -> str:
        return f"{self.name}[{index}{' * STRIDE' * (self.space == 'HUGE')}]"


@dataclass
class Function:
    name: str
    result: Integer
    parameters: list[Integer]
    pointer: Array | None
    takes_record: bool
    recurses: bool
    cost: int = 0


@dataclass
class Scope:
    places: list[Place] = field(default_factory=list)
    arrays: list[Array] = field(default_factory=list)
    records: list[str] = field(default_factory=list)

    def copy(self) -> "Scope":
        return Scope(self.places.copy(), self.arrays.copy(), self.records.copy())


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        # Each program favours a few types, so that its values meet.
        self.types = self.random.choices(TYPES, weights=[3, 5, 9, 9, 5, 5, 1, 1], k=self.random.randint(2, 7))
        self.lines: list[str] = [f"// Seed {seed}", *PRELUDE.splitlines()]
        self.scope = Scope()
        self.members: list[tuple[str, Integer]] = []
        self.functions: list[Function] = []
        self.recent: list[Expression] = []
        self.indent = self.names = self.loops = self.cost = 0
        self.runs = 1
        self.result: Integer | None = None

    def chance(self, percent: int) -> bool:
        return self.random.randrange(100) < percent

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def kind(self) -> Integer:
        return self.random.choice(self.types)

    def emit(self, text: str, keep: bool = False) -> None:
        self.lines.append("  " * self.indent + text + f" {KEEP}" * keep)
        self.cost += self.runs

    @contextmanager
    def block(self, opening: str, closing: str = "}", trips: int = 0) -> Iterator[None]:
        self.emit(f"{opening} {{".lstrip())
        saved = self.scope.copy(), self.recent.copy(), self.runs, self.loops
        self.indent += 1
        self.runs *= max(trips, 1)
        self.loops += trips > 0
        yield
        self.indent -= 1
        self.scope, self.recent, self.runs, self.loops = saved
        self.emit(closing)

    # Expressions.

    def constant(self, kind: Integer | None = None) -> Expression:
        return ex.literal(ex.interesting_number(self.random, kind or self.random.choice([INT16, self.kind()])))

    def index(self, limit: int) -> Expression:
        if self.chance(40):
            return ex.literal(self.random.randrange(limit))
        counters = [place.value for place in self.scope.places if place.kind is None]
        if counters and self.chance(70):
            counter = self.random.choice(counters)
            return ex.below(ex.arithmetic(counter, "+", ex.literal(1)) if self.chance(20) else counter, limit)
        return ex.below(self.variable().value, limit)

    def variable(self) -> Place:
        return self.random.choice(self.scope.places[-8:] if self.chance(70) else self.scope.places)

    def place(self) -> Place:
        if self.chance(60):
            return self.variable()
        if self.chance(15):
            return Place(ex.anything(f"grid[{self.index(5)}][{self.index(18)}]", self.types[0]), self.types[0])
        if self.chance(65):
            array = self.random.choice(self.scope.arrays)
            return Place(ex.anything(array.at(self.index(array.length)), array.kind), array.kind)
        member, kind = self.random.choice(self.members)
        return Place(ex.anything(f"{self.random.choice(self.scope.records)}.{member}", kind), kind)

    def operand(self, depth: int) -> Expression:
        return self.constant() if self.chance(45) else self.expression(depth)

    def condition(self, depth: int = 2) -> Expression:
        if depth > 0 and self.chance(25):
            return ex.logical(self.condition(depth - 1), self.random.choice(["&&", "||"]), self.condition(depth - 1))
        if self.chance(10):
            value = self.variable().value
            tests = self.random.choice([
                [ex.comparison(value, ">=", ex.literal(0)), ex.comparison(value, "<", self.index(64))],
                [ex.bitwise(value, "&", self.constant()) for _ in range(2)],
                [ex.comparison(value, self.random.choice(RELATIONS), self.variable().value) for _ in range(2)],
            ])
            return ex.logical(tests[0], self.random.choice(["&&", "||"]), tests[1])
        if self.chance(15):
            return ex.small(f"!{'!' * self.chance(50)}{self.expression(depth)}", 0, 1)
        return ex.comparison(self.expression(depth - 1), self.random.choice(RELATIONS), self.operand(depth - 1))

    def expression(self, depth: int = 3) -> Expression:
        if depth <= 0 or self.chance(15):
            return self.random.choice(self.recent[-6:]) if self.recent and self.chance(20) else self.place().value
        a, pick = self.expression(depth - 1), self.random.choice
        forms: list[tuple[int, Callable[[], Expression]]] = [
            (25, lambda: ex.arithmetic(a, pick("++--*"), self.operand(depth - 1))),
            (4, lambda: ex.arithmetic(pick([self.constant(), ex.literal(0)]), "-", a)),
            (18, lambda: ex.bitwise(a, pick("&&|^"), self.operand(depth - 1))),
            (7, lambda: ex.division(a, pick("/%"), self.operand(0))),
            (12, lambda: ex.shift(a, pick(["<<", ">>"]), self.index(a.types[0].bits))),
            (6, lambda: ex.shift(a, pick(["<<", ">>"]), ex.literal(self.random.randrange(a.types[0].bits)))),
            (12, lambda: ex.cast(a, pick([self.kind(), INT32, pick(TYPES[:6])]))),
            (5, lambda: self.condition(depth - 1)),
            (5, lambda: ex.choice(self.condition(depth - 2), pick([a, self.constant()]), self.operand(depth - 1))),
            (1, lambda: ex.rotation(a, self.random.randint(1, 15), pick([16, 32]))),
        ]
        result = self.random.choices([form for _, form in forms], [weight for weight, _ in forms])[0]()
        if len(result.text) < 80:
            self.recent.append(result)
        return result

    def address(self, like: Array) -> str | None:
        """A pointer that `like` can hold."""
        arrays = [each for each in self.scope.arrays if each.kind == like.kind and
                  (each.space == like.space or (like.space, each.space) == ("FAR", ""))]
        if not arrays:
            return None
        array = self.random.choice(arrays)
        return f"&{array.at(self.index(array.length - LENGTH + 1))}"

    # Statements.

    def declare_variable(self, prefix: str = "") -> None:
        name, kind = self.name("v"), self.kind()
        value = ex.cast(self.expression(2) if self.indent and self.chance(70) else self.constant(kind), kind)
        self.emit(f"{prefix}{kind.name} {name} = {value};", keep=True)
        if self.indent and self.chance(25):
            self.scope.places.append(Place(Expression(name, value.types, value.low, value.high), None))
        else:
            self.scope.places.append(Place(ex.anything(name, kind), kind))

    def declare_array(self, prefix: str = "", space: str = "") -> None:
        array = Array(self.name("a"), self.kind(), self.random.choice([8, 8, 11, 16]), space)
        values = ", ".join(str(self.constant(array.kind)) for _ in range(self.random.randint(1, array.length)))
        if space == "HUGE":
            array = Array(array.name, self.random.choice([INT32, Integer(16, True)]), 32, space)
        placed = f"{space}_DATA " if space else ""
        initializer = "" if space == "HUGE" else f" = {{{values}}}"
        self.emit(f"{prefix}{array.kind.name} {placed}{array.at(array.length)}{initializer};", keep=True)
        self.scope.arrays.append(array)

    def record_initializer(self) -> str:
        return "{" + ", ".join(str(self.constant(kind)) for _, kind in self.members[:self.random.randint(1, 6)]) + "}"

    def declare_record(self) -> None:
        name, other = self.name("r"), self.random.choice(self.scope.records)
        if self.chance(30):
            self.emit(f"struct record *{name} = {self.condition(1)} ? &{other} : &records[{self.index(3)}];", True)
            name = f"(*{name})"
        else:
            self.emit(f"struct record {name} = {other if self.chance(50) else self.record_initializer()};", True)
        self.scope.records.append(name)

    def pointer_like(self, array: Array) -> Array:
        return Array(self.name("p"), array.kind, LENGTH, array.space or "FAR" * self.chance(30), True)

    def declare_pointer(self) -> None:
        pointer = self.pointer_like(self.random.choice(self.scope.arrays))
        self.emit(f"{pointer.kind.name} {pointer.space} *{pointer.name} = {self.address(pointer)};", keep=True)
        self.scope.arrays.append(pointer)
        if self.chance(50):
            self.emit(f"if ({self.condition(1)}) {pointer.name} = {self.address(pointer)};")

    def assign(self) -> None:
        target = self.place()
        if target.kind is None:
            self.emit(f"mix({self.expression()});")
        elif self.chance(60) or target.kind.bits not in (8, 16, 32, 64):
            self.emit(f"{target.value} = {self.expression() if self.chance(85) else self.constant()};")
        elif target.kind.unsigned and self.chance(25):
            self.emit(f"{target.value}{self.random.choice(['++', '--'])};")
        else:
            operand = ex.cast(self.operand(2), Integer(max(target.kind.bits, 16), True))
            widened = "(unsigned)" * (target.kind.bits <= 16)
            self.emit(f"{target.value} {self.random.choice('++--*^|&')}= {widened}{operand};")

    def copy_record(self) -> None:
        first, second = (self.random.choice([*self.scope.records, f"records[{self.index(3)}]"]) for _ in range(2))
        self.emit(f"{first} = {second if self.chance(70) else f'either({self.condition(0)}, {first}, &{second})'};")

    def library_call(self) -> None:
        target, source = (self.random.choice([each for each in self.scope.arrays if not each.space]) for _ in range(2))
        size = f"{self.index(LENGTH)} * sizeof({target.kind.name})"
        if target.kind == source.kind and self.chance(60):
            self.emit(f"memmove({target.name}, &{source.at(self.random.randrange(2))}, {size});")
        else:
            self.emit(f"memset({target.name}, {ex.cast(self.operand(0), INT16)}, {size});")

    def floating(self) -> None:
        """The operands are small enough for the result to convert back."""
        first, second = (f"({self.random.choice(['float', 'double'])}){ex.cast(self.operand(1), INT16)}" for _ in "ab")
        operator = self.random.choice(["+", "-", "*", "/", *RELATIONS])
        self.emit(f"mix((int32_t)({first} {operator} ({second} + 0.5f)));")

    def pun(self) -> None:
        parts = [f"w.halves[PART({self.random.randrange(2)}, 2)]", f"w.bytes[PART({self.index(4)}, 4)]", "w.whole"]
        with self.block(""):
            self.emit(f"union word w = {{{self.expression(1)}}};", keep=True)
            self.emit(f"{self.random.choice(parts)} = {self.expression(1)};")
            self.emit(f"mix({self.random.choice(parts)});")

    def compare_pointers(self) -> None:
        array = self.random.choice(self.scope.arrays)
        first, second = (f"&{array.at(self.index(array.length))}" for _ in range(2))
        difference = f"({first} - {second}){' / STRIDE' * (array.space == 'HUGE')}"
        self.emit(f"mix({difference if self.chance(50) else f'{first} {self.random.choice(RELATIONS)} {second}'});")

    def arguments(self, callee: Function, depth: str) -> list[str]:
        arguments = [str(self.operand(1)) for _ in callee.parameters]
        arguments += [str(self.address(callee.pointer))] if callee.pointer else []
        return arguments + [self.random.choice(self.scope.records)] * callee.takes_record + [depth] * callee.recurses

    def call(self) -> None:
        affordable = [each for each in self.functions if each.cost * self.runs < 1500]
        if not affordable:
            return
        callee = self.random.choice(affordable)
        arguments = self.arguments(callee, str(self.index(DEPTH)))
        self.cost += callee.cost * self.runs
        name = self.name("v")
        through = "_pointer" * self.chance(15)
        if through:
            self.emit(f"__typeof__({callee.name}) *{name}{through} = {callee.name};", keep=True)
        text = f"{name + through if through else callee.name}({', '.join(arguments)})"
        self.emit(f"{callee.result.name} {name} = 0;", keep=True)
        self.emit(f"{name} = {text};" if self.chance(85) else f"{text};")
        self.scope.places.append(Place(ex.anything(name, callee.result), callee.result))

    def branch(self) -> None:
        has_else = self.chance(45)
        with self.block(f"if ({self.condition()})"):
            self.statements(3)
        if has_else:
            self.lines.pop()
            with self.block("} else"):
                self.statements(3)

    def switch(self) -> None:
        subject = self.expression(2)
        subject = ex.below(subject, 16) if self.chance(70) else ex.cast(subject, self.random.choice([INT16, INT32]))
        values = self.random.sample(range(-2, 16) if self.chance(75) else range(-300, 300), self.random.randint(1, 8))
        labels = [f"case {value}:" for value in values if subject.low <= value] + ["default:"] * self.chance(60)
        target = self.variable()
        if target.kind and self.chance(35):
            cases = " ".join(f"{label} {target.value} = {self.constant()}; break;" for label in labels)
            self.emit(f"switch ({subject}) {{ {cases} }}")
            return
        with self.block(f"switch ({subject})"):
            for label in self.random.sample(labels, len(labels)):
                with self.block(label, "} break;" if self.chance(75) else "}"):
                    self.statements(1)

    def counted_loop(self) -> None:
        counter, kind = self.name("i"), self.random.choice([INT16, INT16, *TYPES[:6]])
        count = self.index(self.random.choice([3, 8, 11, 17]))
        first = self.random.choice([0, 0, 0, 1, 3, min(kind.high, INT16.high) - 20])
        step, limit = self.random.choice([1, 1, 1, 2, 3]), self.name("n")
        self.emit(f"{kind.name} {limit} = {first} + {count};", keep=True)
        start, end = f"for ({kind.name} {counter} = ", first + count.high
        opening, closing = self.random.choice([
            (f"{start}{first}; {counter} < {limit}; {counter} += {step})", "}"),
            (f"{start}{first}; {counter} <= {limit}; {counter}++)", "}"),
            (f"{start}{first}; {counter} != {limit}; ++{counter})", "}"),
            (f"{start}{limit}; {counter} > {first}; {counter}--)", "}"),
            (f"{start}{limit}; {counter}-- > {first};)", "}"),
            (f"{{ {kind.name} {counter} = {first}; do", f"}} while (++{counter} < {limit}); }}"),
        ])
        with self.block(opening, closing, count.high + 1):
            self.scope.places.append(Place(Expression(counter, kind.promoted(), first, end), None))
            self.statements(3)

    def pointer_loop(self) -> None:
        array = self.random.choice(self.scope.arrays)
        walker = self.pointer_like(array)
        unit = "STRIDE" if array.space == "HUGE" else "1"
        start, end = f"&{array.at(0)}", f"&{array.at(self.index(array.length))}"
        pointer, name = f"{array.kind.name} {walker.space} *", walker.name
        self.emit(f"{pointer}{name}_end = {end};", keep=True)
        opening = self.random.choice([
            f"for ({pointer}{name} = {start}; {name} {self.random.choice(['<', '!='])} {name}_end; {name} += {unit})",
            f"for ({pointer}{name} = {name}_end; {name} > ({pointer}){start}; {name} -= {unit})",
        ])
        with self.block(opening, trips=array.length):
            self.scope.places += [Place(ex.anything(f"{name}[0]", array.kind), array.kind)] * 3
            self.statements(2)

    def open_loop(self) -> None:
        """Ends on data, is entered in its middle, or steps pointers, and leaves its counter behind."""
        counter, array = self.name("k"), self.random.choice(self.scope.arrays)
        walker = self.pointer_like(array)
        limit = self.random.randint(1, LENGTH - 1)
        self.emit(f"int {counter} = {self.index(2)};", keep=True)
        self.emit(f"{array.kind.name} {walker.space} *{walker.name} = {array.name};", keep=True)
        self.scope.places.append(Place(ex.small(counter, 0, limit + 2), None))
        step = f"{walker.name} += STRIDE" if array.space == "HUGE" else f"{walker.name}++"
        middle = self.name("middle") * self.chance(25)
        entry = f"if ({self.condition(0)}) goto {middle}; " * bool(middle)
        with self.block(f"{entry}for (; {counter} < {limit} && {self.condition(0)}; {counter}++, {step})", trips=limit):
            self.scope.places += [Place(ex.anything(f"{walker.name}[0]", array.kind), array.kind)] * 2
            self.assign()
            self.emit(f"{middle}:;" if middle else ";", keep=True)
            self.statements(2)
        self.emit(f"mix({walker.name} - {array.name} > 0);")

    def block_loop(self) -> None:
        """Fills, copies and sums, which compilers turn into string instructions."""
        target, source = self.random.choice(self.scope.arrays), self.random.choice(self.scope.arrays)
        count = self.index(min(target.length, source.length))
        value = self.random.choice([source.at("i"), source.at("(i + 1)"), self.constant(), self.variable().value])
        self.emit(f"for (int i = 0, n = {count}; i < n; i++) {target.at('i')} = {value};")
        self.cost += count.high * self.runs

    def leave(self) -> None:
        ways = ["break;", "continue;"] * 2 * (self.loops > 0) + ["goto end;"]
        ways += [f"return {self.operand(1)};"] * 2 * (self.result is not None)
        self.emit(f"if ({self.condition(1)}) {self.random.choice(ways)}")

    def statements(self, most: int) -> None:
        nests = self.indent < 5 and self.cost < 4000
        loops = nests and self.runs < 60
        forms: list[tuple[int, Callable[[], None]]] = [
            (40, self.assign), (10, self.declare_variable), (2, self.declare_array), (3, self.declare_record),
            (4, self.declare_pointer), (3, self.copy_record), (1, self.pun), (2, self.compare_pointers),
            (10, self.call), (5 * (self.indent > 1), self.leave), (12 * nests, self.branch), (3 * nests, self.switch),
            (11 * loops, self.counted_loop), (3 * loops, self.pointer_loop), (2, self.block_loop),
            (5 * loops, self.open_loop), (1, self.library_call), (1, self.floating),
        ]
        outer = self.scope.copy()
        for _ in range(self.random.randint(1 + most // 2, most)):
            self.random.choices([form for _, form in forms], [weight for weight, _ in forms])[0]()
        for place in self.scope.places[len(outer.places):]:
            if self.chance(60):
                self.emit(f"checksum += (uint32_t){place.value};")

    # Programs.

    def declare_globals(self) -> None:
        fields = []
        for _ in range(self.random.randint(2, 6)):
            name, kind = self.name("m"), self.kind()
            if self.chance(35):
                kind = Integer(self.random.choice([1, 2, 3, 4, 5, 7, 9, 12, 15]), self.chance(60))
                fields.append(f"{'unsigned' if kind.unsigned else 'signed'} {name} : {kind.bits};")
            else:
                fields.append(f"{kind.name} {name};")
            self.members.append((name, kind))
        self.emit(f"struct record {{ {' '.join(fields)} }};")
        self.emit(f"static struct record records[3] = {{{self.record_initializer()}, {self.record_initializer()}}};")
        self.emit("static struct record either(int c, struct record a, struct record *b) { return c ? a : *b; }")
        self.scope.records += [f"records[{index}]" for index in range(3)]
        for _ in range(self.random.randint(3, 8)):
            self.declare_variable(self.random.choice(["", "static ", "static ", "volatile "]))
        self.emit(f"static {self.types[0].name} grid[5][18] = {{{{1, 2, 3}}, {{4, 5}}, {{6}}}};")
        spaces = ["", "", *self.random.choices(["", "FAR"], k=2), *["HUGE"] * self.chance(25)]
        for space in spaces:
            self.declare_array(self.random.choice(["", "static "]), space)

    def define_function(self) -> None:
        pointer = self.pointer_like(self.random.choice(self.scope.arrays)) if self.chance(50) else None
        function = Function(self.name("f"), self.kind(), [self.kind() for _ in range(self.random.randint(0, 4))],
                            pointer, self.chance(15), self.chance(15))
        names = [self.name("x") for _ in function.parameters]
        parameters = [f"{kind.name} {name}" for kind, name in zip(function.parameters, names)]
        parameters += [f"{pointer.kind.name} {pointer.space} *{pointer.name}"] if pointer else []
        parameters += ["struct record copy"] * function.takes_record + ["int depth"] * function.recurses
        prefix = self.random.choice(["", "static ", "static ", "static __attribute__((noinline)) "])
        self.cost, self.result = 0, function.result
        with self.block(f"{prefix}{function.result.name} {function.name}({', '.join(parameters) or 'void'})"):
            self.scope.places += [Place(ex.anything(*each), each[1]) for each in zip(names, function.parameters)]
            self.scope.arrays += [pointer] if pointer else []
            self.scope.records += ["copy"] * function.takes_record
            with self.block(""):
                self.statements(self.random.choice([1, 2, 5, 8]))
            if function.recurses:
                call = f"{function.name}({', '.join(self.arguments(function, 'depth - 1'))})"
                self.emit(f"if (depth > 0) {f'return {call}' if self.chance(60) else f'mix({call})'};")
            self.emit(f"end: return {self.expression(2)};", keep=True)
        function.cost = self.cost * (DEPTH if function.recurses else 1)
        self.functions.append(function)

    def define_main(self) -> None:
        self.cost, self.result = 0, None
        with self.block("int main(void)"):
            for _ in range(3):
                self.call()
            with self.block(""):
                self.statements(5)
            self.emit("end:;", keep=True)
            for place in self.scope.places:
                self.emit(f"mix({place.value});")
            for array in self.scope.arrays:
                self.emit(f"for (int i = 0; i < {array.length}; i++) mix({array.at('i')});")
            for member, _ in self.members:
                self.emit(f"for (int i = 0; i < 3; i++) mix(records[i].{member});")
            self.emit("for (int i = 0; i < 5; i++) for (int j = 0; j < 18; j++) mix(grid[i][j]);")
            self.emit("print();", keep=True)


def generate(seed: int) -> str:
    generator = Generator(seed)
    generator.declare_globals()
    for _ in range(generator.random.randint(2, 5)):
        generator.define_function()
    generator.define_main()
    return "\n".join(generator.lines) + "\n"

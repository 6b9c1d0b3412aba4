"""Prints a C program full of loops, chosen by the seed in its argument. It has no undefined behaviour.

Counters of every type run up and down next to the ends of their ranges, and index arrays that may overlap.
"""

import sys
from random import Random

LENGTH = 40  # No loop has more trips than this.
COUNTERS = {"signed char": (-128, 127), "unsigned char": (0, 255), "short": (-32768, 32767), "int": (-32768, 32767),
            "unsigned short": (0, 65535), "unsigned": (0, 65535), "long": (-2**31 + 1, 2**31 - 1),
            "unsigned long": (0, 2**32 - 1)}
ELEMENTS = ["unsigned char", "signed char", "unsigned short", "unsigned long"]
random = Random(int(sys.argv[1]))


def number(value, kind):
    suffix = ("u" if COUNTERS[kind][0] == 0 and "char" not in kind else "") + ("L" if "long" in kind else "")
    return f"({value}{suffix})" if value != -32768 else "(-32767 - 1)"


def element(indices):
    index, other = random.choice(indices), random.choice(indices + ["m", "3"])
    offset = random.choice([index] * 5 + [f"{index} + 1", f"2 * {index}", f"{LENGTH} - {index}", f"{index} + {other}",
                                          f"3 * {index} + 2", f"{index} * (m & 3)", f"({index} & 7)"])
    return random.choice([f"p[{offset}]", f"q[{offset}]", f"a[{offset}]", f"b[{offset}]", f"local[{offset}]",
                          f"records[{index}].{random.choice('xy')}", f"grid[{index} & 3][{other}]"])


def value(indices, depth=2):
    if depth == 0 or random.random() < 0.5:
        return random.choice([element(indices)] * 3 + [random.choice(indices), "n", "m", "s", "t", "g", "0", "0", "255",
                                                       "*q", "(unsigned char)s"])
    a, b = value(indices, depth - 1), value(indices, depth - 1)
    kind = random.choice(["unsigned", "unsigned long"])
    return random.choice([f"(({kind}){a} {random.choice('+-*&|^')} {b})", f"({a} >> {random.randrange(1, 8)})",
                          f"({a} < {b})", f"(({kind}){a} {random.choice('/%')} {random.choice([3, 10, 16, 40])})"])


def statement(indices, depth):
    choice = random.random()
    if choice < 0.35:
        return f"{element(indices)} {random.choice(['=', '=', '=', '^=', '|='])} {value(indices)};"
    if choice < 0.65:
        name = random.choice("stg")
        return f"{name} = {random.choice(['', f'{name} + ', f'{name} * 3 + '])}(unsigned long){value(indices)};"
    if choice < 0.7:
        index = random.choice(indices)
        return f"if ({index} > 1) s += {random.choice('pqa')}[{index} - {random.choice('12')}];"
    if choice < 0.82:
        condition = random.choice([f"{value(indices)} & 1", "m > 4", f"{random.choice(indices)} == m"])
        guarded = statement(indices, 0)
        return f"if ({condition}) {random.choice(['break;', 'continue;', guarded, guarded])}"
    return loop(indices, depth - 1) if depth else f"{element(indices)} = {element(indices)};"


def counted_loop(name, body):
    kind, step = random.choice(list(COUNTERS)), random.choice([1, 1, 1, 1, 2, 3, 4])
    low, high = COUNTERS[kind]
    margin = 0 if step == 1 and random.random() < 0.5 else step
    base = number(random.choice([0, 0, 0, 1, low, high - LENGTH]), kind)
    first = random.choice(["0", "0", "m", str(random.randrange(6))])
    last = random.choice(["n", "n", str(random.randrange(LENGTH - 8)), str(LENGTH - 8)])
    if margin == 0 and random.random() < 0.2:
        last = str(LENGTH)
    rises = random.random() < 0.6
    start, end = (f"{base} + {each}" for each in ((first, last) if rises else (last, f"{first} + {margin}")))
    relation = ("<" if rises else ">") + random.choice(["", "="] if margin else [""])
    advance = f"{name} {'+' if rises else '-'}= {step}"
    index = f"(int)({name} - {base})"
    forms = [f"for ({name} = {start}; {name} {relation} ({kind})({end}); {advance}) {{ {body(index)} }}"]
    if margin and rises:
        forms.append(f"{name} = {start}; do {{ {body(index)} }} while (({advance}) {relation} ({kind})({end}));")
    if not rises and step == 1:
        forms += [f"{name} = {base} + {last}; while ({name} != {base}) {{ {name}--; {body(index)} }}",
                  f"{name} = {last}; while ({name}-- {random.choice(['', '> 0'])}) {{ {body(f'(int){name}')} }}"]
    return f"{{ {kind} {name}; {random.choice(forms)} {random.choice(['', f't += {name};'])} }}"


def pointer_loop(name, body):
    array, last = random.choice(["p", "q", "a", "local"]), random.choice(["n", str(random.randrange(LENGTH))])
    index = f"(int)({name} - {array})"
    relation = random.choice(["<", "!=", "<="])
    form = random.choice([f"for ({name} = {array}; {name} {relation} {array} + {last}; {name}++)",
                          f"for ({name} = {array} + m; {name} < {array} + {last}; {name} += 2)",
                          f"for ({name} = {array} + {last}; {name} > {array}; {name}--)"])
    access = random.choice(["", f"*{name} = 0;", f"s += *{name};"])
    return f"{{ element *{name}; {form} {{ {access} {body(index)} }} {random.choice(['', f't += {index};'])} }}"


def loop(indices, depth):
    def body(index):
        return " ".join(statement(indices + [index], depth) for _ in range(random.choice([1, 1, 1, 2, 3])))
    return random.choice([counted_loop, counted_loop, pointer_loop])(f"i{len(indices)}", body)


def main():
    size = 4 * LENGTH + 20
    print(f"""int printf(const char *, ...);
typedef {random.choice(ELEMENTS)} element;
static element a[{size}], b[{size}], grid[4][{LENGTH + 1}];
static struct {{ unsigned char x; unsigned long y; }} records[{LENGTH + 1}];
unsigned g;
volatile int sizes[] = {{0, 1, 2, 5, 8, 17, {LENGTH - 8}}};
static unsigned long hash(const element *p, int n) {{
  unsigned long h = 0; while (n--) h = h * 33 + *p++; return h;
}}""")
    count = 6
    for function in range(count):
        print(f"""{random.choice(['', 'static '])}unsigned long f{function}(element *p, element *q, int n, int m) {{
  element local[{size}] = {{1, 2, 3}}; unsigned s = n; unsigned long t = m;
  {loop([], 1)}
  {loop([], 0)}
  return t + s + hash(local, 64);
}}""")
    print(f"int main(void) {{\n  int k;\n  for (k = 0; k < {size}; k++) a[k] = k * 77u, b[k] = ~k;")
    for function in range(count):
        print(f"""  for (k = 0; k < 7; k++)
    printf("%lx ", f{function}({random.choice(['a', 'b', 'a + 1'])}, k & 1 ? a : b + 2, sizes[k], sizes[(k * 3) % 5]));
  printf("%lx %lx %lx %x %lx\\n", hash(a, {size}), hash(b, {size}), hash(grid[1], 30), g,
         records[3].y + records[0].x);""")
    print("  return 0;\n}")


main()

"""Builds random programs in several ways, and reports those whose outputs differ. See docs/differential.md."""

import argparse
import re
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import shrink
from configurations import LEVELS, MACHINES, Configuration, execute
from generator import generate

CSMITH_OPTIONS = ["--no-argc", "--no-packed-struct", "--no-bitfields", "--max-funcs", "3", "--max-array-dim", "2",
                  "--max-array-len-per-dim", "4", "--max-block-depth", "4"]
CSMITH_FLAGS = ["-I/usr/include/csmith", "-mstack-size=16K"]


@dataclass
class Comparison:
    tools: Path
    flags: list[str]
    reference: Configuration

    def output(self, configuration: Configuration, source: Path) -> str:
        return configuration.output(source, self.tools, self.flags)

    def symptom(self, configuration: Configuration, source: Path) -> str | None:
        """How `configuration` goes wrong, in words that stay the same while the program shrinks."""
        expected = self.output(self.reference, source)
        found = expected if expected.startswith("failed") else self.output(configuration, source)
        if found == expected:
            return None
        return found.splitlines()[0] if found.startswith("failed") else "wrong"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="utils/differential", description=__doc__)
    add = parser.add_argument
    add("configurations", nargs="*", type=Configuration, metavar="MACHINE:LEVEL[:STAGE]",
        help=f"machines: {', '.join(MACHINES)}; stages: run, ir, legal (default: some at random for each program)")
    add("--seed", type=int, default=1, help="the first program's seed")
    add("--count", type=int, default=100, help="how many programs")
    add("--sample", type=int, default=4, help="how many configurations to pick for each program")
    add("--reference", type=Configuration, help="what to compare with (default: host, or small:O0:ir with --csmith)")
    add("--csmith", action="store_true", help="take programs from csmith")
    add("--print", action="store_true", help="print the first program, and stop")
    add("--shrink", action="store_true", help="delete the statements that a failure does not need")
    add("--cvise", action="store_true", help="shrink failures with cvise")
    add("--still-fails", type=Path, metavar="FILE", help="succeed if FILE goes wrong, as cvise asks")
    add("--keep", type=Path, default=Path("failures"), metavar="FOLDER", help="where failing programs go")
    add("--tools", type=Path, default=Path(__file__).resolve().parents[2] / "build/bin", metavar="FOLDER")
    options = parser.parse_args()
    if not (options.print or (options.tools / "segcc").exists()):
        parser.error(f"there is no segcc in {options.tools}; build it, or name its folder with --tools")
    return options


def sample(seed: int, options: argparse.Namespace) -> list[Configuration]:
    """Csmith's results depend on the size of `int`, so its programs stay on one CPU."""
    has_68000 = b"m68k-tos" in execute(options.tools / "segcc", "--print-targets") and not options.csmith
    machines = [name for name in MACHINES if has_68000 or "tos" not in name]
    random = Random(seed)
    return [Configuration(f"{random.choice(machines)}:{LEVELS[(seed + turn) % len(LEVELS)]}")
            for turn in range(options.sample)]


def program(seed: int, options: argparse.Namespace, folder: Path) -> Path:
    source = folder / f"seed{seed}.c"
    if options.csmith:
        execute("env", "-C", folder, "csmith", "--seed", str(seed), *CSMITH_OPTIONS, "-o", source)
        # Its own way of printing the checksum assumes a 32-bit `int`.
        source.write_text(re.sub(r"platform_main_end\(.*", 'printf("%lx", (long)crc32_context);', source.read_text()))
    else:
        source.write_text(generate(seed))
    return source


def keep_failure(source: Path, failing: Configuration, comparison: Comparison, options: argparse.Namespace) -> None:
    options.keep.mkdir(parents=True, exist_ok=True)
    kept = options.keep.resolve() / source.name
    kept.write_text(source.read_text())
    if options.shrink and not options.csmith:
        symptom = comparison.symptom(failing, kept)
        shrink.delete_statements(kept, lambda shorter: comparison.symptom(failing, shorter) == symptom)
    if options.cvise:
        shrink.run_cvise(kept, [sys.executable, str(Path(__file__).resolve().parent), failing.name,
                                f"--reference={comparison.reference.name}", f"--tools={options.tools.resolve()}",
                                *["--csmith"] * options.csmith, "--still-fails"])
    print(f"kept as {kept}", flush=True)


def check(seed: int, source: Path, comparison: Comparison, options: argparse.Namespace) -> str:
    expected = comparison.output(comparison.reference, source)
    if expected.startswith("failed") and options.csmith and "too long" in expected:
        return "skipped"
    if expected.startswith("failed"):
        print(f"seed {seed}: the reference {expected}", flush=True)
        return "differ"
    for configuration in options.configurations or sample(seed, options):
        found = comparison.output(configuration, source)
        if found != expected:
            print(f"seed {seed}: {comparison.reference.name} gives {expected}, but {configuration.name} gives {found}")
            with suppress(KeyboardInterrupt):  # Ends the shrinking, but the failure still counts.
                keep_failure(source, configuration, comparison, options)
            return "differ"
    return "agree"


def main() -> int:
    options = parse_arguments()
    reference = options.reference or Configuration("small:O0:ir" if options.csmith else "host")
    comparison = Comparison(options.tools, CSMITH_FLAGS if options.csmith else [], reference)
    if options.still_fails:
        return int(not any(comparison.symptom(each, options.still_fails) for each in options.configurations))
    outcomes = []
    with suppress(KeyboardInterrupt):
        for seed in range(options.seed, options.seed + options.count):
            with tempfile.TemporaryDirectory() as folder:
                source = program(seed, options, Path(folder))
                if options.print:
                    print(source.read_text(), end="")
                    return 0
                outcomes.append(check(seed, source, comparison, options))
    print(", ".join(f"{outcomes.count(outcome)} {outcome}" for outcome in ["agree", "differ", "skipped"]))
    return int("differ" in outcomes)


if __name__ == "__main__":
    sys.exit(main())

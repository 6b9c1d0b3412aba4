"""Makes a failing program smaller while it still fails in the same way."""

import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path

from generator import KEEP


def depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def statement_end(lines: list[str], start: int) -> int:
    """The index after the statement that begins at `start`."""
    end = start
    while lines[end].endswith("{"):
        end = next(index for index in range(end + 1, len(lines)) if depth(lines[index]) <= depth(lines[start]))
    return end + 1


def delete_statements(source: Path, still_fails: Callable[[Path], bool]) -> None:
    """Quick, and keeps a program of our generator's well defined. A kept line goes only once its name is unused."""
    lines = source.read_text().splitlines()
    for _ in range(2):
        start = 0
        while start < len(lines):
            line = lines[start].strip()
            is_needed = line.startswith(("}", "#", "end:", "print", "int main"))
            if is_needed or not (depth(lines[start]) or line.endswith((KEEP, "{"))):
                start += 1
                continue
            shorter = lines[:start] + lines[statement_end(lines, start):]
            source.write_text("\n".join(shorter) + "\n")
            if still_fails(source):
                lines = shorter
            else:
                start += 1
    source.write_text("\n".join(lines) + "\n")


def run_cvise(source: Path, check: list[str]) -> None:
    """`check` succeeds if the file named after it still fails."""
    subprocess.run(["cvise", "--tidy", "-n", "1", "--commands", shlex.join([*check, source.name]), source.name],
                   cwd=source.parent, check=False)

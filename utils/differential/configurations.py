"""The ways in which a program can be built and run."""

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

LEVELS = ["O0", "O1", "O2", "Os"]
MACHINES = {
    **{model: [f"-mcmodel={model}"] for model in ["tiny", "small", "medium", "compact", "large", "huge"]},
    "tos": ["--target=m68k-tos"],
    "tos-short": ["--target=m68k-tos", "-mshort"],
}
STAGES = ["run", "ir", "legal"]
SECONDS = 10


class Failure(Exception):
    """A step ended badly. Its first line names the step."""


def execute(*command: str | Path, text: bytes = b"") -> bytes:
    name = Path(command[0]).name
    try:
        result = subprocess.run(command, input=text, capture_output=True, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired as error:
        raise Failure(f"{name} took too long") from error
    if result.returncode != 0:
        last_words = result.stderr.decode(errors="replace").splitlines()[-3:]
        raise Failure("\n".join([f"{name} ended with {result.returncode}", *last_words]))
    return result.stdout


@dataclass(frozen=True)
class Configuration:
    """`host`, or MACHINE:LEVEL[:STAGE]. The stages `ir` and `legal` stop before the back end, and interpret."""

    name: str

    def __post_init__(self) -> None:
        parts = self.name.split(":")
        known = [list(MACHINES), LEVELS, STAGES]
        if self.name != "host" and not (2 <= len(parts) <= 3 and all(map(list.__contains__, known, parts))):
            raise ValueError(self.name)

    def output(self, source: Path, tools: Path, flags: list[str]) -> str:
        """What the program prints, or how building or running it failed."""
        try:
            with tempfile.TemporaryDirectory() as folder:
                return self.build_and_run(source, tools, flags, Path(folder)).decode(errors="replace").strip()
        except Failure as failure:
            return f"failed: {failure}"

    def build_and_run(self, source: Path, tools: Path, flags: list[str], folder: Path) -> bytes:
        if self.name == "host":
            execute("gcc", "-w", "-fsanitize=undefined", "-fno-sanitize-recover", *flags, source, "-o", folder / "a")
            return execute(folder / "a")
        machine, level, stage = [*self.name.split(":"), "run"][:3]
        target = MACHINES[machine]
        if stage == "run":
            program = folder / ("a.com" if machine == "tiny" else "a.tos" if "tos" in machine else "a.exe")
            execute(tools / "segcc", "-w", *target, f"-{level}", *flags, source, "-o", program)
            return execute(tools / "segrun", program)
        text = execute(tools / "segcc", "-w", *target, *flags, "-emit-ir", source, "-o", "-")
        legalize = ["--legalize"] if stage == "legal" else []
        return execute(tools / "segopt", *target, f"-{level}", *legalize, "--run", text=text)

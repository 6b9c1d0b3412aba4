"""How lit finds and runs the tests. docs/testing.md lists the substitutions."""

import importlib
import os
import site
from pathlib import Path

config, lit_config = globals()["config"], globals()["lit_config"]

tests = Path(__file__).resolve().parent
build = Path(lit_config.params.get("build", tests.parent / "build")).resolve()
site.addsitedir(str(tests / "harness"))

config.name = "Segue"
config.test_format = importlib.import_module("matrix").MatrixTest()
config.suffixes = [".c", ".i", ".ir", ".asm", ".s", ".yaml", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test")

llvm_tools = lit_config.params.get("llvm", "/usr/lib/llvm-22/bin")
config.environment["PATH"] = os.pathsep.join([str(build / "bin"), llvm_tools, os.environ["PATH"]])
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

config.substitutions += [
    (r"%cc\b", "segcc -fchecking"),
    (r"%as\b", "segas"),
    (r"%ld\b", "segld"),
    (r"%ar\b", "segar"),
    (r"%opt\b", "segopt"),
    (r"%run\b", "segrun"),
    (r"%python\b", "python3"),
    (r"%root\b", str(tests.parent)),
    (r"%prefix\b", str(build)),
]

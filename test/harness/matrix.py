"""A lit test format that repeats a test in every memory model and at every optimization level."""

import itertools
import re
from pathlib import Path

import lit.formats
import lit.TestRunner

MODELS = ["tiny", "small", "medium", "compact", "large", "huge"]
LEVELS = ["-O0", "-O1", "-O2", "-Os"]
# A tool or a miscompiled program that runs away fails its test, and cannot hang or starve the rest.
LIMITS = "ulimit -t 120 -v 8000000"


def axis(text, keyword, users, values):
    """The values to run through: all, those of a line such as `MODELS: small large`, or one if the test is fixed."""
    if not re.search(rf"RUN:.*%({users})\b", text):
        return values[:1]
    chosen = re.search(rf"\b{keyword}:(.*?)(\*/)?$", text, re.MULTILINE)
    return chosen[1].split() if chosen else values


class MatrixTest(lit.formats.ShTest):
    def execute(self, test, lit_config):
        text = Path(test.getSourcePath()).read_text(encoding="latin-1")
        models = axis(text, "MODELS", "model|build", MODELS)
        levels = axis(text, "LEVELS", "level|build", LEVELS)
        for model, level in itertools.product(models, levels):
            substitutions = [
                (r"%build\b", "%cc -mcmodel=%model %level -o %exe"),
                (r"%exe\b", "%t.com" if model == "tiny" else "%t.exe"),
                (r"%model\b", model),
                (r"%level\b", level),
            ]
            result = lit.TestRunner.executeShTest(test, lit_config, True, substitutions, [LIMITS])
            if result.code.isFailure:
                break
        return result

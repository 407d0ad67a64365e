"""llama.cpp's Ascend back end, on Foothill, against its CPU back end."""

import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import evaluate
import numpy as np
import pytest
import small_model

LAYER_PASSES = small_model.LAYERS * (1 + evaluate.STEPS)
WEIGHTS_IN_A_LAYER = 7

TOLERANCE = 1e-4  # of the squared error over the squared logits
PRODUCT = {"F16": "Mm", "Q8_0": "WeightQuantBatchMatmulV2", "Q4_0": "WeightQuantBatchMatmulV2"}


def run(model, device, attention, **settings):
    """Returns the logits, and Foothill's launches by operator."""
    out = model.with_suffix(".npy")
    process = subprocess.run(
        [sys.executable, Path(evaluate.__file__), model, device, attention, out],
        env=os.environ | {"FOOTHILL_STATS": "on"} | settings,
        stderr=subprocess.PIPE,
        text=True,
        check=False,
    )
    assert process.returncode == 0, process.stderr
    counts = re.findall(r"^foothill: aclnn(\w+) +(\d+) ", process.stderr, re.MULTILINE)
    return np.load(out), Counter({name: int(count) for name, count in counts})


@pytest.mark.parametrize(
    "settings", [{}, {"FOOTHILL_STREAMS": "lazy"}, {"FOOTHILL_DEVICES": "2"}], ids=str
)
@pytest.mark.parametrize("attention", ["flash", "plain"])
@pytest.mark.parametrize("weight_type", PRODUCT)
def test_runs_on_foothill_and_agrees_with_the_cpu(tmp_path, weight_type, attention, settings):
    # Given quantised weights, the CPU back end rounds the activations to 8 bits too, and that error
    # of about 2e-3 would hide Foothill's.
    reference = tmp_path / "reference.gguf"
    small_model.write(reference, weight_type, widened=True)
    expected, launches = run(reference, "cpu", attention)
    assert not launches

    model = tmp_path / "model.gguf"
    small_model.write(model, weight_type)
    logits, launches = run(model, "npu", attention, **settings)
    # llama.cpp falls back to its CPU silently, so agreement alone would show nothing.
    assert launches[PRODUCT[weight_type]] >= WEIGHTS_IN_A_LAYER * LAYER_PASSES
    attending = "FusedInferAttentionScoreV2" if attention == "flash" else "Softmax"
    assert launches[attending] >= LAYER_PASSES
    errors = np.square(logits - expected).sum(axis=1) / np.square(expected).sum(axis=1)
    assert errors.max() < TOLERANCE

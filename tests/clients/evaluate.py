"""evaluate.py MODEL (cpu | npu) (flash | plain) OUT: saves the logits of some tokens."""

import sys

import llama_cpp
import numpy as np

PROMPT = 70
STEPS = 6

if __name__ == "__main__":
    model, device, attention, out = sys.argv[1:]
    llama = llama_cpp.Llama(
        model,
        n_gpu_layers=-1 if device == "npu" else 0,
        op_offload=device == "npu",
        offload_kqv=device == "npu",
        flash_attn=attention == "flash",
        n_ctx=256,
        logits_all=True,
        verbose=False,
    )
    tokens = np.random.default_rng(1).integers(3, llama.n_vocab(), PROMPT + STEPS).tolist()
    llama.eval(tokens[:PROMPT])
    for token in tokens[PROMPT:]:
        llama.eval([token])
    np.save(out, llama.scores[: len(tokens)])
    llama.close()

"""A training step of a Llama of 8 billion parameters, for a dry run.

foothill run --dry-run -- python llama_8b.py lora
foothill run --dry-run -- python llama_8b.py full
foothill run --dry-run -- torchrun --nproc-per-node 8 llama_8b.py fsdp
"""

import os
import sys
from typing import Any

import torch
from transformers import AutoModelForCausalLM, LlamaConfig

CONFIG = LlamaConfig(
    vocab_size=128256,
    hidden_size=4096,
    intermediate_size=14336,
    num_hidden_layers=32,
    num_attention_heads=32,
    num_key_value_heads=8,
    use_cache=False,
)


def build(device: str, dtype: Any) -> Any:
    with torch.device(device):
        return AutoModelForCausalLM.from_config(CONFIG, dtype=dtype)


def add_lora(linear: Any, rank: int = 16) -> None:
    linear.lora = torch.nn.Sequential(
        torch.nn.Linear(linear.in_features, rank, bias=False),
        torch.nn.Linear(rank, linear.out_features, bias=False),
    ).to(linear.weight)
    linear.register_forward_hook(lambda layer, inputs, output: output + layer.lora(inputs[0]))


def with_lora() -> Any:
    model = build("npu", torch.bfloat16).requires_grad_(False)
    for layer in model.model.layers:
        add_lora(layer.self_attn.q_proj)
        add_lora(layer.self_attn.v_proj)
    return model


def sharded() -> Any:
    from torch.distributed.fsdp import fully_shard  # noqa: PLC0415

    torch.npu.set_device(int(os.environ["LOCAL_RANK"]))
    torch.distributed.init_process_group("hccl")
    model = build("meta", torch.float32)
    for module in [*model.model.layers, model]:
        fully_shard(module)
    return model.to_empty(device="npu")


model = {"lora": with_lora, "full": lambda: build("npu", torch.float32), "fsdp": sharded}[
    sys.argv[1]
]()
optimizer = torch.optim.AdamW(p for p in model.parameters() if p.requires_grad)
tokens = torch.randint(CONFIG.vocab_size, (1, 2048)).npu()
model(tokens, labels=tokens).loss.backward()
optimizer.step()

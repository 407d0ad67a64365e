"""The programs of test_dry_run.py, by name."""

import sys

import torch
from torch import nn
from torch.utils.flop_counter import FlopCounterMode
from transformers import LlamaConfig, LlamaForCausalLM


def llama():
    config = LlamaConfig(
        vocab_size=256,
        hidden_size=64,
        intermediate_size=128,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
    )
    with torch.device("npu"):
        model = LlamaForCausalLM(config)
    optimizer = torch.optim.AdamW(model.parameters())
    tokens = torch.randint(256, (2, 48)).npu()
    for _ in range(2):
        model(tokens, labels=tokens).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    print(torch.npu.max_memory_allocated(), torch.npu.max_memory_reserved())


def products():
    """The counter sees the CPU's operators. It takes grouped filters' gradients for dense ones."""

    def step(device):
        layers = nn.Sequential(
            nn.Conv2d(3, 8, 3, stride=2, padding=1),
            nn.Conv2d(8, 8, 1),
            nn.ConvTranspose2d(8, 4, 4, stride=2),
            nn.Flatten(2),
            nn.Linear(34 * 34, 32),
        )
        x = layers.to(device)(torch.ones(6, 3, 32, 32, device=device, requires_grad=True))
        (x @ x.mT).sum().backward()
        depthwise = torch.ones(8, 1, 3, 3, device=device)
        nn.functional.conv2d(torch.ones(2, 8, 20, 20, device=device), depthwise, groups=8)

    with FlopCounterMode(display=False) as counter:
        step("cpu")
    step("npu")
    print(counter.get_total_flops())


def experts():
    scores = torch.ones(64, 64, device="npu") @ torch.ones(64, 8, device="npu")
    known = torch.arange(8, device="npu")
    assert len(torch.nonzero(known % 2)) == 4
    torch.nonzero(scores.argmax(1) == 0)  # the routing
    torch.empty(65 << 30, dtype=torch.uint8, device="npu")  # too much


for name in sys.argv[1:]:
    globals()[name]()

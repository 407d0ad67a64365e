"""Whole steps of real models' architectures, with random weights."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import torch
import transformers as hf
from torch import Tensor, nn

Step = tuple[Callable[[], Any], list[Tensor]]
Inputs = dict[str, Tensor]
NEW_TOKENS = 16


def smollm2() -> nn.Module:
    sizes = {"hidden_size": 576, "intermediate_size": 1536, "num_hidden_layers": 30}
    heads = {"num_attention_heads": 9, "num_key_value_heads": 3}
    config = hf.LlamaConfig(**sizes, **heads, vocab_size=49152, tie_word_embeddings=True)
    return hf.LlamaForCausalLM(config)


def tokens(batch: int, length: int) -> Tensor:
    return torch.randint(3, 30000, (batch, length))


def images(batch: int) -> Inputs:
    return {"pixel_values": torch.randn(batch, 3, 224, 224), "labels": torch.arange(batch) % 2}


def moved(model: nn.Module, inputs: Inputs, dtype: torch.dtype, device: str) -> Inputs:
    model.to(device, dtype)
    inputs = {k: v.to(device, dtype if v.is_floating_point() else None) for k, v in inputs.items()}
    # This layout makes the CPU's convolutions fastest. torch_npu takes no other than the plain one.
    if device == "cpu" and isinstance(model, hf.ResNetForImageClassification):
        model.to(memory_format=torch.channels_last)
        inputs["pixel_values"] = inputs["pixel_values"].to(memory_format=torch.channels_last)
    return inputs


def inference(model: nn.Module, inputs: Inputs, dtype: torch.dtype, device: str) -> Step:
    inputs = moved(model.eval(), inputs, dtype, device)

    def step() -> Tensor:
        with torch.inference_mode():
            return model(**inputs).logits

    return step, [step()]


def training(model: nn.Module, inputs: Inputs, dtype: torch.dtype, device: str) -> Step:
    """In a half type it runs under autocast."""
    inputs = moved(model, inputs, torch.float32, device)
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-5, fused=True)

    def step() -> Tensor:
        optimizer.zero_grad()
        with torch.autocast(device, dtype) if dtype != torch.float32 else nullcontext():
            loss = model(**inputs).loss
        loss.backward()
        optimizer.step()
        return loss.detach()

    # The step that is checked has no dropout, which differs between the devices.
    model.train(isinstance(model, hf.ResNetForImageClassification))
    loss = step()
    size = torch.stack([p.grad.norm() for p in model.parameters() if p.grad is not None]).norm()
    model.train()
    return step, [loss, size]


def generation(dtype: torch.dtype, device: str) -> Step:
    model = smollm2().eval().to(device, dtype)
    prompt = tokens(1, 8).to(device)
    lengths = {"min_new_tokens": NEW_TOKENS, "max_new_tokens": NEW_TOKENS}

    def step(**options: bool) -> Any:
        with torch.inference_mode():
            return model.generate(prompt, do_sample=False, pad_token_id=0, **lengths, **options)

    # With random weights the best tokens nearly tie, so the later ones may differ.
    return step, [step(return_dict_in_generate=True, output_logits=True).logits[0]]


def mlp(dtype: torch.dtype, device: str) -> Step:
    model = nn.Sequential(nn.Linear(32, 64), nn.ReLU(), nn.Linear(64, 10)).to(device, dtype)
    x, labels = torch.randn(16, 32).to(device, dtype), torch.randint(10, (16,)).to(device)
    optimizer = torch.optim.AdamW(model.parameters(), fused=True)

    def step() -> Tensor:
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(model(x), labels)
        loss.backward()
        optimizer.step()
        return loss.detach()

    return step, [step()]


def text_with_labels(batch: int, length: int) -> Inputs:
    return dict.fromkeys(("input_ids", "labels"), tokens(batch, length))


def bert() -> tuple[nn.Module, Inputs]:
    inputs = {"input_ids": tokens(4, 128), "labels": torch.arange(4) % 2}
    return hf.BertForSequenceClassification(hf.BertConfig()), inputs


def resnet() -> nn.Module:
    return hf.ResNetForImageClassification(hf.ResNetConfig(num_labels=1000))


STEPS: dict[str, Callable[[torch.dtype, str], Step]] = {
    "SmolLM2 prompt": lambda *how: inference(smollm2(), {"input_ids": tokens(1, 512)}, *how),
    "SmolLM2 generation": generation,
    "SmolLM2 training": lambda *how: training(smollm2(), text_with_labels(2, 256), *how),
    "BERT-base training": lambda *how: training(*bert(), *how),
    "ViT training": lambda *how: training(
        hf.ViTForImageClassification(hf.ViTConfig()), images(2), *how
    ),
    "ResNet-50 training": lambda *how: training(resnet(), images(8), *how),
    "ResNet-50 inference": lambda *how: inference(resnet(), images(8), *how),
    "MLP training": mlp,
}


def names() -> list[str]:
    return list(STEPS)


def prepare(name: str, dtype: torch.dtype, device: str) -> Step:
    """The step to time, and the results of a first one."""
    return STEPS[name](dtype, device)

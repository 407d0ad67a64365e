"""The structured operators that are timed, at the shapes of real models."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as fn

Shape = tuple[int, ...]


@dataclass(frozen=True)
class Indices:
    shape: Shape
    below: int


@dataclass(frozen=True)
class Case:
    function: Callable[..., Any]
    operands: tuple[Shape | Indices, ...]
    has_gradient: bool = True
    is_random: bool = False  # then only the size of its results can be compared


def case(function: Callable[..., Any], *operands: Shape | Indices, **options: bool) -> Case:
    return Case(function, operands, **options)


forward = partial(case, has_gradient=False)


def convolution(x: Shape, weight: Shape, **settings: int) -> Case:
    return case(partial(fn.conv2d if len(x) == 4 else fn.conv1d, **settings), x, weight)


def attention(queries: Shape, keys: Shape, **settings: bool) -> Case:
    return case(partial(fn.scaled_dot_product_attention, **settings), queries, keys, keys)


def batch_norm(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    return fn.batch_norm(x, None, None, weight, bias, training=True)


def frozen_batch_norm(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    return fn.batch_norm(x, bias, weight.abs(), weight, bias)


def adamw(parameter: Tensor, gradient: Tensor) -> Tensor:
    if parameter.grad is None:
        parameter.grad = gradient
        parameter.optimizer = torch.optim.AdamW([parameter], lr=1e-6, fused=True)
    parameter.optimizer.step()
    return parameter


TOKENS = (2048, 768)  # BERT-base's hidden states
LOGITS = (128, 49152)  # SmolLM2's
SCORES = (4, 12, 197, 197)  # ViT's
EARLY = (8, 64, 56, 56)  # ResNet-50's activations
LATE = (8, 1024, 14, 14)
LIST = [(768, 768)] * 4 + [(768,)] * 12

FAMILIES: dict[str, dict[str, Case]] = {
    "products": {
        "linear": case(fn.linear, (512, 768), (3072, 768), (3072,)),
        "linear-narrow": case(fn.linear, (256, 1536), (576, 1536)),
        "square": forward(torch.mm, (1024, 1024), (1024, 1024)),
        "batched": case(torch.bmm, (48, 197, 64), (48, 64, 197)),
        "row-by-weight": forward(fn.linear, (1, 2048), (8192, 2048)),
        "row-by-matrix": forward(torch.mm, (1, 2048), (2048, 8192)),
        "few-rows": forward(fn.linear, (16, 2048), (2048, 2048)),
    },
    "convolutions": {
        "stem": convolution((4, 3, 224, 224), (64, 3, 7, 7), stride=2, padding=3),
        "3x3-early": convolution((4, 64, 56, 56), (64, 64, 3, 3), padding=1),
        "3x3-late": convolution((8, 512, 7, 7), (512, 512, 3, 3), padding=1),
        "3x3-strided": convolution((4, 256, 28, 28), (256, 256, 3, 3), stride=2, padding=1),
        "1x1": convolution(LATE, (256, 1024, 1, 1)),
        "depthwise": convolution((8, 144, 56, 56), (144, 1, 3, 3), padding=1, groups=144),
        "audio": convolution((1, 80, 3000), (384, 80, 3), padding=1),
    },
    "attention": {
        "causal": attention((2, 9, 512, 64), (2, 9, 512, 64), is_causal=True),
        "full": attention((4, 12, 197, 64), (4, 12, 197, 64)),
        "one-query": forward(
            fn.scaled_dot_product_attention, (1, 32, 1, 128), (1, 32, 1024, 128), (1, 32, 1024, 128)
        ),
    },
    "norms": {
        "layer": case(lambda x, w, b: fn.layer_norm(x, w.shape, w, b), TOKENS, (768,), (768,)),
        "rms": case(lambda x, w: fn.rms_norm(x, w.shape, w, 1e-5), TOKENS, (768,)),
        "batch-early": case(batch_norm, EARLY, (64,), (64,)),
        "batch-late": case(batch_norm, LATE, (1024,), (1024,)),
        "batch-frozen": forward(frozen_batch_norm, EARLY, (64,), (64,)),
        "group": case(lambda x, w, b: fn.group_norm(x, 32, w, b), (2, 320, 64, 64), (320,), (320,)),
    },
    "softmax and losses": {
        "softmax-rows": case(lambda x: x.softmax(-1), SCORES),
        "softmax-columns": case(lambda x: x.softmax(0), TOKENS),
        "log-softmax": case(lambda x: x.log_softmax(-1), LOGITS),
        "cross-entropy": case(fn.cross_entropy, LOGITS, Indices(LOGITS[:1], LOGITS[1])),
        "mse": case(fn.mse_loss, TOKENS, TOKENS),
    },
    "reductions": {
        "sum-rows": forward(lambda x: x.sum(1), TOKENS),
        "sum-columns": forward(lambda x: x.sum(0), TOKENS),
        "mean-but-channels": forward(lambda x: x.mean((0, 2, 3)), EARLY),
        "amax-rows": forward(lambda x: x.amax(1), TOKENS),
        "amax-columns": forward(lambda x: x.amax(0), TOKENS),
        "argmax-rows": forward(lambda x: x.argmax(1), LOGITS),
        "argmax-columns": forward(lambda x: x.argmax(0), TOKENS),
        "variance-rows": forward(lambda x: x.var(1), TOKENS),
        "norm": forward(torch.linalg.vector_norm, TOKENS),
    },
    "scans and sorts": {
        "cumsum-rows": forward(lambda x: x.cumsum(1), TOKENS),
        "cumsum-columns": forward(lambda x: x.cumsum(0), TOKENS),
        "sort": forward(lambda x: x.sort(1).values, (8, 49152)),
        "top-50": forward(lambda x: x.topk(50).values, LOGITS),
    },
    "indexing": {
        "embedding": case(fn.embedding, Indices((2048,), 30522), (30522, 768)),
        "gather": case(lambda x, i: x.gather(1, i), TOKENS, Indices(TOKENS, 768)),
        "index-add": forward(
            lambda x, i, y: x.index_add(0, i, y), TOKENS, Indices((2048,), 2048), TOKENS
        ),
        "rows-by-index": forward(lambda x, i: x[i], TOKENS, Indices((2048,), 2048)),
    },
    "shapes": {
        "cat": forward(lambda *parts: torch.cat(parts, -1), (4, 9, 512, 32), (4, 9, 512, 32)),
        "heads": forward(lambda x: x.transpose(1, 2).contiguous(), (4, 512, 12, 64)),
        "transpose": forward(lambda x: x.T.contiguous(), TOKENS),
        "pad": forward(lambda x: fn.pad(x, (1, 1, 1, 1)), EARLY),
        "triu": forward(torch.triu, (2048, 2048)),
    },
    "pooling and resampling": {
        "max-pool": case(lambda x: fn.max_pool2d(x, 3, 2, 1), (4, 64, 112, 112)),
        "average-pool": case(lambda x: fn.avg_pool2d(x, 2), EARLY),
        "global-pool": case(lambda x: fn.adaptive_avg_pool2d(x, 1), (32, 2048, 7, 7)),
        "nearest": case(lambda x: fn.interpolate(x, scale_factor=2), (2, 320, 32, 32)),
        "bilinear": case(
            lambda x: fn.interpolate(x, scale_factor=2, mode="bilinear"), (2, 320, 32, 32)
        ),
    },
    "optimisers and lists": {
        "adamw": forward(adamw, (3072, 768), (3072, 768)),
        "foreach-mul": forward(lambda *members: torch._foreach_mul(members, 0.5), *LIST),
        "foreach-norm": forward(lambda *members: torch._foreach_norm(members), *LIST),
    },
    "random": {
        "dropout": case(lambda x: fn.dropout(x, 0.1), TOKENS, is_random=True),
        "normal": forward(torch.randn_like, TOKENS, is_random=True),
    },
}


def names() -> list[str]:
    return [
        f"{family}/{name}/{direction}"
        for family, cases in FAMILIES.items()
        for name, it in cases.items()
        for direction in ("forward", "backward")[: 1 + it.has_gradient]
    ]


def drawn(operand: Shape | Indices, dtype: torch.dtype, device: str) -> Tensor:
    if isinstance(operand, Indices):
        return torch.randint(operand.below, operand.shape).to(device)
    return torch.randn(operand).to(dtype).to(device)


def prepare(name: str, dtype: torch.dtype, device: str) -> tuple[Callable[[], Any], list[Tensor]]:
    """The call to time, and the results of a first one."""
    family, label, direction = name.split("/")
    it = FAMILIES[family][label]
    operands = [drawn(operand, dtype, device) for operand in it.operands]
    call: Callable[[], Any] = partial(it.function, *operands)
    if direction == "backward":
        leaves = [x.requires_grad_() for x in operands if x.is_floating_point()]
        result = call()
        # The CPU has drawn a random result from the same generator.
        torch.manual_seed(1)
        slopes = drawn(result.shape, result.dtype, device)
        call = partial(torch.autograd.grad, result, leaves, slopes, retain_graph=True)
    first = call()
    results = [first] if isinstance(first, Tensor) else list(first)
    return call, [x.float().abs().mean() for x in results] if it.is_random else results

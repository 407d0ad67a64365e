"""Random operators, against NumPy's Philox and the mappings in docs/structured-operators.md."""

import math
from itertools import product

import numpy as np
import torch
from harness.cases import FLAGS, cases, packed_bits, wide

KEYS = ((0, 0), (-7, 12), (2**62 + 1, 2**40))
SHAPES = ((3, 4, 5), (), (0, 2))


def words(key, count):
    # NumPy adds 1 to the counter before each block, so this starts at block 0.
    key = np.array([it % 2**64 for it in key], np.uint64)
    return np.random.Philox(counter=2**256 - 1, key=key).random_raw(count)


def half_words(key, count):
    return words(key, count).view(np.uint32)[:count]


def uniform(key, shape, dtype):
    count = math.prod(shape)
    if dtype == torch.float64:
        return torch.from_numpy((words(key, count) >> 11) * 2.0**-53).view(shape)
    return torch.from_numpy((half_words(key, count) >> 8) * 2.0**-24).view(shape)


def integers(key, count, lowest, limit):
    return [lowest + (int(word) * (limit - lowest) >> 64) for word in words(key, count)]


def arguments_for(key, name):
    seed, offset = key
    if name == "InplaceBernoulliTensor" or not name.endswith("Tensor"):
        return {"seed": seed, "offset": offset}
    tensors = {"seedTensor": torch.tensor([seed]), "offsetTensor": torch.tensor([offset // 3])}
    return tensors | {"offset": offset - offset // 3}


@cases("InplaceUniform", "InplaceUniformTensor")
def _(draw, name):
    for key, shape, (low, high) in product(KEYS, SHAPES, ((0, 1), (-2.5, 4), (3, 3))):
        given = {"selfRef": draw(*shape), "from": low, "to": high} | arguments_for(key, name)
        yield given, low + (high - low) * uniform(key, shape, draw.dtype)


@cases("InplaceNormal", "InplaceNormalTensor")
def _(draw, name):
    mean, half_step = (
        40 * draw.is_integer - 0.5,
        2.0 ** (-54 if draw.dtype == torch.double else -25),
    )
    for key, shape, std in product(KEYS, SHAPES, (0, 2.5)):
        given = {"selfRef": draw(*shape), "mean": mean, "std": std} | arguments_for(key, name)
        yield given, mean + std * torch.special.ndtri(uniform(key, shape, draw.dtype) + half_step)


@cases("NormalFloatFloat", "NormalFloatTensor", "NormalTensorFloat", "NormalTensorTensor")
def _(draw, name):
    half_step = 2.0 ** (-54 if draw.dtype == torch.double else -25)
    dtype = torch.float32 if draw.is_integer else draw.dtype
    for key, shape in product(KEYS, SHAPES):
        mean = draw(*shape) if name.startswith("NormalTensor") else -0.5
        std = 2.5
        if name.endswith("Tensor"):
            std = (3 * torch.rand(shape[torch.is_tensor(mean) :])).to(draw.dtype)
        given = {"mean": mean, "std": std, "seed": key[0], "offset": key[1], "out": dtype}
        scores = torch.special.ndtri(uniform(key, shape, draw.dtype) + half_step)
        yield given, wide(torch.as_tensor(mean)) + wide(torch.as_tensor(std)) * scores


@cases("RReluWithNoise", "InplaceRReluWithNoise")
def _(draw, name):
    for key, shape, training in product(KEYS, SHAPES, FLAGS):
        x = draw(*shape, special=True)
        drawn = 0.125 + 0.25 * uniform(key, shape, draw.dtype)
        noise = torch.where(x <= 0, drawn if training else 0.25, 1).double()
        given = {"lower": 0.125, "upper": 0.375, "training": training} | arguments_for(key, name)
        kept = noise if training else None
        if name.startswith("Inplace"):
            yield given | {"selfRef": x}, (wide(x) * noise, kept)
        else:
            yield given | {"self": x}, (kept, wide(x) * noise)


@cases("InplaceRandom", "InplaceRandomTensor")
def _(draw, name):
    widest = [(-(2**63), 2**63 - 1)] if draw.dtype == torch.int64 else []
    ranges = [(0, 2), *([] if draw.dtype == torch.bool else [(3, 100)]), *widest]
    for key, shape, (low, high) in product(KEYS, SHAPES, ranges):
        given = {"selfRef": draw(*shape), "from": low, "to": high} | arguments_for(key, name)
        values = integers(key, math.prod(shape), low, high)
        yield given, wide(torch.tensor(values, dtype=torch.long).view(shape).to(draw.dtype))


@cases("InplaceBernoulli", "InplaceBernoulliTensor")
def _(draw, name):
    for key, shape, chance in product(KEYS, SHAPES, (0.0, 0.25, 1.0)):
        prob = chance if name == "InplaceBernoulli" else torch.rand(shape[1:]) * chance
        given = {"selfRef": draw(*shape), "prob": prob} | arguments_for(key, name)
        yield given, (uniform(key, shape, draw.dtype) < prob).double()


@cases("DropoutGenMaskV2", "DropoutGenMaskV2Tensor")
def _(_, name):
    for key, shape, prob in product(KEYS, (*SHAPES, (128,), (7, 41)), (0, 0.3, 1)):
        kept = half_words(key, math.prod(shape)).astype(np.int64) < round((1 - prob) * 2**32)
        given = {"shape": shape, "prob": prob, "probDataType": torch.float32, "out": torch.uint8}
        yield given | arguments_for(key, name), packed_bits(torch.from_numpy(kept))


@cases("DropoutDoMask")
def _(draw):
    for shape, prob in product((*SHAPES, (7, 41)), (0, 0.3, 1)):
        x, kept = draw(*shape, special=True), torch.rand(shape) >= prob
        result = torch.where(kept, wide(x) / (1 - prob), 0)
        yield {"self": x, "mask": packed_bits(kept), "prob": prob}, result


@cases("Multinomial", "MultinomialTensor")
def _(draw, name):
    for key, rows, count, replaces in product(KEYS, ((), (3,)), (1, 6), FLAGS):
        x = draw(*rows, 9).abs() + 0.01
        x[..., [0, 4, 8]] = 0
        if replaces or count == 1:
            bounds = wide(x).cumsum(-1)
            points = uniform(key, (*rows, count), torch.float64) * bounds[..., -1:]
            result = torch.searchsorted(bounds, points, right=True)
        else:
            waits = -torch.log1p(-uniform(key, x.shape, torch.float64))
            result = (wide(x) / waits).topk(count).indices
        given = {"self": x, "numsamples": count, "replacement": replaces, "out": torch.long}
        yield given | arguments_for(key, name), result


@cases("Randperm")
def _(_):
    for key, count in product(KEYS, (0, 1, 100)):
        keys = torch.tensor(integers(key, count, -(2**63), 2**63 - 1), dtype=torch.long)
        yield {"n": count} | arguments_for(key, "Randperm"), keys.argsort(stable=True)

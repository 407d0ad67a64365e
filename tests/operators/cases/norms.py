"""Norms and softmax."""

from itertools import product

import torch
from harness.cases import FLAGS, cases, gradients, wide
from torch.nn import functional


@cases("RmsNorm", "AddRmsNorm")
def _(draw, name):
    for inner, epsilon in (((20,), 1e-6), ((3, 20), 0.5)):
        # On this grid the sums are exact.
        x1, x2 = ((draw(2, 3, 20) * 8).round() / 8 for _ in range(2))
        x, gamma = wide(x1 + x2), draw(*inner)
        y = functional.rms_norm(x, inner, wide(gamma), epsilon)
        rstd = (x.square().mean(list(range(-len(inner), 0)), True) + epsilon).rsqrt()
        given = {"gamma": gamma, "epsilon": epsilon, "rstdOut": torch.float32}
        if name == "RmsNorm":
            yield given | {"x": x1 + x2}, (y, rstd)
        else:
            yield given | {"x1": x1, "x2": x2}, (y, rstd, x)


@cases("LayerNorm", "FastLayerNorm")
def _(draw, _name):
    for inner, affine in product(([20], [3, 20]), FLAGS):
        x = draw(2, 3, 20)
        weight, bias = (draw(*inner), draw(*inner)) if affine else (None, None)
        given = {"input": x, "normalizedShape": inner, "eps": 1e-3}
        given |= {"weightOptional": weight, "biasOptional": bias}
        yield given, torch.native_layer_norm(wide(x), inner, wide(weight), wide(bias), 1e-3)


@cases("GroupNorm")
def _(draw):
    for group, affine in product((1, 2, 6), FLAGS):
        x = draw(2, 6, 4, 5)
        gamma, beta = (draw(6), draw(6)) if affine else (None, None)
        sizes = {"N": 2, "C": 6, "HxW": 20, "group": group, "eps": 1e-3}
        results = torch.native_group_norm(wide(x), wide(gamma), wide(beta), *sizes.values())
        yield {"self": x, "gammaOptional": gamma, "betaOptional": beta} | sizes, results


@cases("BatchNorm")
def _(draw):
    for shape, affine, training in product(((7, 3), (2, 3, 4, 5), (1, 3, 40)), FLAGS, FLAGS):
        x, running = draw(*shape) + 3, (draw(3), draw(3).abs() + 0.5)
        weight, bias = (draw(3), draw(3)) if affine else (None, None)
        if training and not affine:
            running = None, None
        given = {"input": x, "weight": weight, "bias": bias}
        given |= {"runningMean": running[0], "runningVar": running[1]}
        tensors = [None if it is None else wide(it).clone() for it in given.values()]
        out, *saved = torch.native_batch_norm(*tensors, training, 0.25, 1e-3)
        given |= {"training": training, "momentum": 0.25, "eps": 1e-3}
        yield given, (*tensors[3:], out, *(saved if training else (None, None)))


@cases("BatchNormBackward")
def _(draw):
    for shape, training, mask in product(((7, 3), (2, 3, 4, 5)), FLAGS, product(FLAGS, repeat=3)):
        given = {"gradOut": draw(*shape), "input": draw(*shape), "weight": draw(3)}
        given |= {"runningMean": draw(3), "runningVar": draw(3).abs() + 0.5}
        given |= {"saveMean": draw(3) / 4, "saveInvstd": draw(3).abs() / 2}
        settings = {"training": training, "eps": 1e-3, "outputMask": mask}
        backward = torch.ops.aten.native_batch_norm_backward
        yield given | settings, backward(*map(wide, given.values()), *settings.values())


SOFTMAXES = {"Softmax": "_softmax", "LogSoftmax": "_log_softmax"}


@cases(*SOFTMAXES)
def _(draw, name):
    for shape, dim, special in product(((3, 20, 5), (), (2, 5000)), (0, -1), FLAGS):
        x = draw(*shape, special=special)
        yield {"self": x, "dim": dim}, getattr(torch, SOFTMAXES[name])(wide(x), dim, False)
    x = draw(3, 20, 5)
    yield {"self": x, "dim": 1}, getattr(torch, SOFTMAXES[name])(wide(x), 1, False)


@cases("SoftmaxBackward", "LogSoftmaxBackward")
def _(draw, name):
    forward = SOFTMAXES[name.removesuffix("Backward")]
    for shape, dim in product(((3, 20, 5), (), (2, 5000)), (0, -1)):
        dy, y = draw(*shape), getattr(torch, forward)(draw(*shape), dim, False)
        result = getattr(torch, f"{forward}_backward_data")(wide(dy), wide(y), dim, torch.double)
        yield {"gradOutput": dy, "output": y, "dim": dim}, result


@cases("LayerNormBackward")
def _(draw):
    for shape, rank, mask in product(((9, 2, 70), (3, 5)), (1, 2), product(FLAGS, repeat=3)):
        inner = shape[-rank:]
        dy, x, w = draw(*shape), draw(*shape), draw(*inner) if mask[1] else None
        _, mean, rstd = (
            it.to(draw.dtype) for it in torch.native_layer_norm(wide(x), inner, None, None, 0.1)
        )
        given = {"gradOut": dy, "input": x, "normalizedShape": inner, "mean": mean, "rstd": rstd}
        tensors = [wide(it) for it in (mean, rstd, w, draw(*inner))]
        results = torch.ops.aten.native_layer_norm_backward(
            wide(dy), wide(x), inner, *tensors, mask
        )
        yield given | {"weightOptional": w, "outputMask": mask}, results


@cases("RmsNormGrad")
def _(draw):
    for shape, rank in product(((3, 2, 20), (0, 4, 5), (3, 5)), (1, 2)):
        dy, x, gamma = draw(*shape), draw(*shape), draw(*shape[-rank:])
        rstd = (wide(x).square().mean(list(range(-rank, 0)), True) + 0.1).rsqrt()
        results = gradients(lambda x, g: functional.rms_norm(x, g.shape, g, 0.1), dy, x, gamma)
        given = {"dy": dy, "x": x, "gamma": gamma}
        yield given | {"rstd": rstd if draw.dtype == torch.double else rstd.float()}, results


@cases("GroupNormBackward")
def _(draw):
    masks = list(product(FLAGS, repeat=3))
    for shape, group, mask in product(((2, 6, 4, 5), (3, 6)), (1, 2, 6), masks):
        dy, x, gamma = draw(*shape), draw(*shape), draw(6) if any(mask[1:]) else None
        sizes = {"N": shape[0], "C": 6, "HxW": x[0, 0].numel(), "group": group}
        _, mean, rstd = torch.native_group_norm(wide(x), None, None, *sizes.values(), 0.5)
        given = {"gradOut": dy, "input": x, "mean": mean.to(x.dtype), "rstd": rstd.to(x.dtype)}
        given["gamma"] = gamma
        backward = torch.ops.aten.native_group_norm_backward
        results = backward(*map(wide, given.values()), *sizes.values(), mask)
        yield given | sizes | {"outputMask": mask}, results


@cases("ScaledMaskedSoftmax")
def _(draw):
    for shape, fixed in product(((2, 3, 5, 20), (1, 1, 0, 4)), FLAGS):
        x, mask = draw(*shape), torch.rand(shape[0], 1, *shape[2:]) < 0.3
        mask[:, :, :1] = True
        hidden = torch.ones_like(mask).triu(1) if fixed else mask
        result = (wide(x) * 0.5).masked_fill(hidden, -10000).softmax(-1)
        yield {"x": x, "mask": mask, "scale": 0.5, "fixedTriuMask": fixed}, result


# PyTorch has the stages of a synchronised BatchNorm only for GPUs, so they are held to the whole.
STAGE_SHAPES = ((7, 3), (5, 3, 2, 4))


def by_channel(x):
    return wide(x).transpose(0, 1).flatten(1)


def batch_statistics(x, running=(None, None)):
    return torch.native_batch_norm(wide(x), None, None, *running, True, 0.25, 0.125)[1:]


@cases("BatchNormStats", "BatchNormReduce")
def _(draw, name):
    for shape in STAGE_SHAPES:
        x = draw(*shape) + 1
        if name == "BatchNormStats":
            yield {"input": x, "eps": 0.125}, batch_statistics(x)
        else:
            yield {"x": x}, (by_channel(x).sum(1), by_channel(x).square().sum(1))


@cases("BatchNormGatherStatsWithCounts", "SyncBatchNormGatherStats")
def _(draw, name):
    for shape, count_dtype in product(STAGE_SHAPES, (torch.int32, torch.float32)):
        # On this grid the sums are exact in every dtype.
        x, running = draw(*shape).clamp(-2, 2).round(), (draw(3), draw(3).abs())
        parts = [by_channel(it) for it in x.tensor_split((2, 2))]
        counts = torch.tensor([it.shape[1] for it in parts], dtype=count_dtype)
        moved = [wide(it).clone() for it in running]
        results = batch_statistics(x, moved)
        if name == "SyncBatchNormGatherStats":
            sums = (torch.stack([(it**n).sum(1) for it in parts]).to(x.dtype) for n in (1, 2))
            names = "totalSum totalSquareSum mean variance sampleCount"
            values = *sums, *running, counts
        else:
            means = torch.stack([it.mean(1) for it in parts])
            variances = torch.stack([it.square().mean(1) for it in parts]) - means.square()
            names = "input mean invstd runningMean runningVar counts"
            values = x, means, (variances + 0.125).rsqrt(), *running, counts
        given = dict(zip(names.split(), values, strict=True))
        yield given | {"momentum": 0.25, "eps": 0.125}, (*moved, *results)


@cases("BatchNormElemt")
def _(draw):
    for shape, affine in product(STAGE_SHAPES, FLAGS):
        x, mean, invstd = draw(*shape), draw(3), draw(3).abs() + 0.5
        weight, bias = (draw(3), draw(3)) if affine else (None, None)
        given = {"input": x, "weight": weight, "bias": bias, "mean": mean}
        tensors = *map(wide, given.values()), wide(invstd) ** -2
        result = torch.native_batch_norm(*tensors, False, 0, 0)[0]
        yield given | {"invstd": invstd, "eps": 0.5}, result


@cases("BatchNormReduceBackward", "BatchNormElemtBackward")
def _(draw, name):
    for shape, flags in product(STAGE_SHAPES, product(FLAGS, repeat=3)):
        dy, x, mean, invstd = draw(*shape), draw(*shape), draw(3) / 4, draw(3).abs() / 2 + 0.25
        weight = draw(3) if flags[1] else None
        tensors = map(wide, (dy, x, weight, None, None, mean, invstd))
        dx, dw, db = torch.ops.aten.native_batch_norm_backward(*tensors, True, 0, [True] * 3)
        given = {"gradOut": dy, "input": x, "mean": mean, "invstd": invstd, "weight": weight}
        sums = db, dw / wide(invstd)
        if name == "BatchNormReduceBackward":
            given |= dict(zip(("inputG", "weightG", "biasG"), flags, strict=True))
            results = zip((*sums, dw, db), (flags[0], *flags), strict=True)
            yield given, tuple(result if flag else None for result, flag in results)
            continue
        # This device has the first two of the batch.
        counter = torch.tensor([2, len(x) - 2]) * x[0, 0].numel()
        given |= {"gradOut": dy[:2], "input": x[:2], "sumDy": sums[0], "sumDyXmu": sums[1]}
        yield given | {"counter": counter.float() if flags[0] else counter}, dx[:2]

"""Convolution, pooling and other windows."""

import math
from functools import partial
from itertools import cycle, product

import torch
from harness.cases import FLAGS, cases, gradients, of_self, wide
from torch.nn import functional

IMAGES = (2, 3, 9, 8)
WINDOWS = (([2], [], [0]), ([3, 2], [2, 3], [1, 1]), ([4], [3], [2]))

of_self(
    "MaxPool",
    lambda x, *values: functional.max_pool2d(x.double(), *values),
    "kernelShape strides pads dilations ceilMode",
    [(*window, *rest) for window, *rest in product(WINDOWS, ([1], [2, 1]), FLAGS)],
    shape=IMAGES,
)
of_self(
    "Im2col",
    lambda x, *values: functional.unfold(x if x.is_complex() else x.double(), *values),
    "kernelSize dilation padding stride",
    [([2, 3], [1, 1], [0, 0], [1, 1]), ([3, 2], [2, 3], [3, 1], [2, 3])],
    shape=IMAGES,
)


@cases("UpsampleNearest2d")
def _(draw):
    # At 26 to 22 and 14 to 46, PyTorch's float arithmetic picks another source than the exact one.
    for size in ([52, 28], [5, 3], [22, 46]):
        x = draw(1, 2, 26, 14)
        sources = functional.interpolate(torch.arange(26.0 * 14).view(1, 1, 26, 14), size)
        yield {"self": x, "outputSize": size}, x.flatten(2)[..., sources[0, 0].long()]


def with_ties(draw, *shape, special):
    """Many are equal. In INT64, they differ only in bits that a double lacks."""
    x = (draw(*shape, special=special) * 4).round()
    return x + 2**60 if x.dtype == torch.int64 else x


def pooling_mask(indices, x, kernel, stride, padding, dilation):
    """Foothill's own form: row r has digit r, in base 128, of the number of each winning tap."""
    places = torch.meshgrid(*map(torch.arange, indices.shape[-2:]), indexing="ij")
    winners = torch.unravel_index(indices, x.shape[-2:])
    row, column = ((winners[i] - places[i] * stride[i] + padding[i]) // dilation[i] for i in (0, 1))
    taps = (row * kernel[1] + column).flatten(-2)
    length = 32 * (math.ceil(taps.shape[-1] / 16) + 1)
    mask = torch.zeros(*x.shape[:-2], math.prod(kernel), length, dtype=torch.int8)
    mask[..., :2, : taps.shape[-1]] = torch.stack([taps % 128, taps // 128], -2)
    return mask


@cases("MaxPool2dWithMask", "MaxPool2dWithMaskBackward")
def _(draw, name):
    windows = (
        ([2, 2], [2, 2], [0, 0], [1, 1]),
        ([3, 2], [2, 1], [1, 1], [2, 3]),
        ([12, 13], [1, 2], [2, 6], [1, 1]),
    )
    for shape, window, ceil in product(((2, 3, 14, 15), (2, 13, 14)), windows, FLAGS):
        x = with_ties(draw, *shape, special=len(shape) == 3)
        pool = partial(torch.ops.aten.max_pool2d_with_indices, ceil_mode=ceil)
        out, indices = pool(wide(x), *window)
        mask = pooling_mask(indices, x, *window)
        given = dict(zip(("kernelSize", "stride", "padding", "dilation"), window, strict=True))
        given |= {"self": x, "ceilMode": ceil}
        if name == "MaxPool2dWithMask":
            yield given | {"indices": torch.int8}, (out, mask)
            continue
        dy = draw(*out.shape)
        backward = torch.ops.aten.max_pool2d_with_indices_backward
        result = backward(wide(dy), wide(x), *window, ceil, indices)
        yield given | {"gradOutput": dy, "indices": mask}, result


def convolution(x, weight, bias, settings):
    """PyTorch's own takes only real numbers."""
    if not x.is_complex():
        return torch.convolution(x, weight, bias, *settings)
    real, imaginary = (None, None) if bias is None else (bias.real, bias.imag)
    part = partial(convolution, settings=settings)
    return torch.complex(
        part(x.real, weight.real, real) - part(x.imag, weight.imag, None),
        part(x.real, weight.imag, imaginary) + part(x.imag, weight.real, None),
    )


@cases("Convolution", "ConvolutionBackward")
def _(draw, name):
    windows = ((1, 0, 1, 0), (2, 1, 1, 1), (1, 2, 2, 1), (3, 4, 2, 0))
    masks = cycle([(True, True, True), *product(FLAGS, repeat=3)])
    for axes, window, transposed, groups in product((1, 2, 3), windows, FLAGS, (1, 2)):
        channels = (4, 6 // groups) if transposed else (6, 4 // groups)
        x, weight = draw(2, 4, *(7, 6, 5)[:axes]), draw(*channels, *(3, 2, 1)[:axes])
        weight = weight if draw.is_integer else weight / 4
        bias = draw(6) if groups == 1 or name != "Convolution" else None
        stride, padding, dilation, extra = ([entry] * axes for entry in window)
        given = {"stride": stride, "padding": padding, "dilation": dilation}
        given |= {"transposed": transposed, "outputPadding": extra if transposed else [0] * axes}
        given |= {"groups": groups}
        convolve = partial(convolution, settings=given.values())
        result = convolve(wide(x), wide(weight), wide(bias))
        if name == "Convolution":
            yield given | {"input": x, "weight": weight, "biasOptional": bias}, result
            continue
        dy, mask = draw(*result.shape) / 8, next(masks)
        results = zip(gradients(convolve, dy, x, weight, bias), mask, strict=True)
        tensors = {"gradOutput": dy, "input": x, "weight": weight, "outputMask": mask}
        yield given | tensors, tuple(it if is_wanted else None for it, is_wanted in results)


@cases("ConvDepthwise2d")
def _(draw):
    for batch, multiplier, stride, padding, dilation in (
        (2, 1, 1, 0, 1),
        (1, 2, 2, 1, 2),
        (0, 1, 1, 1, 1),
    ):
        x, weight = draw(batch, 3, 7, 6), draw(3 * multiplier, 1, 3, 2)
        bias = draw(3) if multiplier == 1 else None
        window = {"stride": [stride, 1], "padding": [padding, 0], "dilation": [dilation, 1]}
        result = functional.conv2d(wide(x), wide(weight), wide(bias), *window.values(), 3)
        yield window | {"self": x, "weight": weight, "kernelSize": [3, 2], "bias": bias}, result


@cases("ConvTbc", "ConvTbcBackward")
def _(draw, name):
    def convolve(x, weight, bias, pad):
        result = functional.conv1d(x.permute(1, 2, 0), weight.permute(2, 1, 0), bias, padding=pad)
        return result.permute(2, 0, 1)

    for time, kernel, pad in ((7, 3, 0), (2, 4, 2), (1, 1, 0)):
        x, weight, bias = draw(time, 2, 3), draw(kernel, 3, 5), draw(5)
        given = {"weight": weight, "bias": bias, "pad": pad}
        result = convolve(wide(x), wide(weight), wide(bias), pad)
        if name == "ConvTbc":
            yield given | {"self": x}, result
            continue
        dy = draw(*result.shape)
        results = gradients(partial(convolve, pad=pad), dy, x, weight, bias)
        yield given | {"self": dy, "input": x}, results


@cases("Im2colBackward")
def _(draw):
    windows = (([2, 3], [1, 1], [0, 0], [1, 1]), ([3, 2], [2, 3], [3, 1], [2, 3]))
    for planes, window in product(((2, 3), (2,), (0, 1)), windows):
        columns = draw(*functional.unfold(torch.empty(*planes, 9, 8), *window).shape)
        given = dict(zip(("kernelSize", "dilation", "padding", "stride"), window, strict=True))
        result = functional.fold(
            columns.double() if draw.is_integer else wide(columns), [9, 8], *window
        )
        given |= {"gradOutput": columns, "inputSize": [9, 8]}
        yield given, result.long() if draw.is_integer else result


def axes_of(name):
    return 3 if "3d" in name else 2


@cases("AvgPool2d", "AvgPool3d", "AvgPool2dBackward", "AvgPool3dBackward")
def _(draw, name):
    axes = axes_of(name)
    windows = (*WINDOWS[::2], ([3, 2, 5], [2, 3, 1], [1, 1, 2]), ([1, 5, 2], [1, 2, 7], [0, 1, 0]))
    planes = cycle(((2, 3), (2,), (1, 2), (1,), (0, 2)))
    for whole, ceil, pads, divisor in product(windows, FLAGS, FLAGS, (0, 5)):
        window = [it[:axes] for it in whole]
        settings = (*window, ceil, pads, divisor or None)
        x = draw(*next(planes), *(9, 8, 6)[:axes], special=True)
        if draw.is_integer:
            x = x * 2**55 + draw(*x.shape)
        names = ("kernelSize", "strides", "paddings", "ceilMode", "countIncludePad")
        given = dict(zip(names, settings[:-1], strict=True)) | {
            "self": x,
            "divisorOverride": divisor,
        }
        result = getattr(functional, f"avg_pool{axes}d")(wide(x), *settings)
        if not name.endswith("Backward"):
            yield given, result
            continue
        dy = draw(*result.shape, special=ceil)
        backward = getattr(torch.ops.aten, f"avg_pool{axes}d_backward")
        yield given | {"gradOutput": dy}, backward(wide(dy), wide(x), *settings)


def winners(draw, name, given, pool):
    """A case of max pooling with indices, or of its gradient."""
    x = given["self"]
    out, indices = pool(wide(x))
    dtype = torch.int32 if x.dim() == axes_of(name) + 2 else torch.int64
    if not name.endswith("Backward"):
        return given | {"indices": dtype}, (out, indices)
    dy = draw(*out.shape)
    given = given | {"gradOutput": dy, "indices": indices.to(dtype)}
    return given, gradients(lambda leaf: pool(leaf)[0], dy, x)


@cases(
    *(
        it + end
        for it in ("MaxPool2dWithIndices", "MaxPool3dWithArgmax")
        for end in ("", "Backward")
    )
)
def _(draw, name):
    axes = axes_of(name)
    windows = (([2], [], [0], [1]), ([3, 2, 2], [2, 1, 3], [1, 1, 0], [2, 3, 1]))
    for planes, whole, ceil in product(((2, 3), (2,), (0, 1)), windows, FLAGS):
        window = [it[:axes] for it in whole]
        given = dict(zip(("kernelSize", "stride", "padding", "dilation"), window, strict=True))
        x = with_ties(draw, *planes, *(7, 8, 5)[:axes], special=ceil)
        pool = getattr(torch.ops.aten, f"max_pool{axes}d_with_indices")
        pool = partial(
            pool,
            kernel_size=window[0],
            stride=window[1],
            padding=window[2],
            dilation=window[3],
            ceil_mode=ceil,
        )
        yield winners(draw, name, given | {"self": x, "ceilMode": ceil}, pool)


@cases(
    *(
        f"Adaptive{kind}Pool{axes}d{end}"
        for kind in ("Avg", "Max")
        for axes in (2, 3)
        for end in ("", "Backward")
    )
)
def _(draw, name):
    axes = axes_of(name)
    sizes = ([1, 1, 1], [7, 3, 2], [14, 6, 4], [3, 4, 3], [2, 13, 4], [20, 1, 9], [14, 5, 4])
    for (planes, special), size in product((((2, 2), False), ((2,), True), ((0, 1), False)), sizes):
        x = with_ties(draw, *planes, *(14, 6, 4)[:axes], special=special)
        given = {"self": x} | ({} if name.endswith("Backward") else {"outputSize": size[:axes]})
        kind = "max" if "Max" in name else "avg"
        pool = partial(
            getattr(torch.ops.aten, f"adaptive_{kind}_pool{axes}d"), output_size=size[:axes]
        )
        if kind == "max":
            yield winners(draw, name, given, pool)
        elif name.endswith("Backward"):
            dy = draw(*planes, *size[:axes], special=special)
            yield given | {"gradOutput": dy}, gradients(pool, dy, x)
        else:
            yield given, pool(wide(x))


@cases("MaxUnpool2d", "MaxUnpool3d")
def _(draw, name):
    axes = axes_of(name)
    size = [5, 4, 3][:axes]
    for planes, dtype in (((2, 3), torch.int64), ((2,), torch.int32), ((0, 2), torch.int64)):
        x = draw(*planes, *(3, 2, 2)[:axes], special=True)
        flat = x.flatten(-axes)
        indices = torch.rand(*planes, math.prod(size)).argsort()[..., : flat.shape[-1]]
        result = flat.new_zeros(*planes, math.prod(size)).scatter(-1, indices, flat)
        given = {"self": x, "indices": indices.view(x.shape).to(dtype), "outputSize": size}
        given |= {"stride": [2] * 3, "padding": [0] * 3} if axes == 3 else {}
        yield given, result.unflatten(-1, size)

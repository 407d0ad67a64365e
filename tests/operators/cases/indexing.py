"""Indexing and sorting."""

from itertools import product

import torch
from harness.cases import FLAGS, cases, wide
from torch.nn import functional


@cases("Argsort")
def _(draw):
    for dim, descending in product((0, -1), FLAGS):
        x = draw(9, 20, special=True)
        given = {"self": x, "dim": dim, "descending": descending, "out": torch.int64}
        yield given, wide(x).argsort(dim=dim, descending=descending, stable=True)


@cases("Sort")
def _(draw):
    for shape, dim, descending in product(((9, 20), (), (0, 3)), (0, -1), FLAGS):
        x = draw(*shape, special=True)
        given = {"self": x, "dim": dim, "descending": descending, "indicesOut": torch.int64}
        yield given, tuple(wide(x).sort(dim=dim, descending=descending, stable=True))


@cases("Topk")
def _(draw):
    for dim, k, largest in product((0, -1), (0, 1, 9), FLAGS):
        x = draw(9, 20, special=True)
        given = {"self": x, "k": k, "dim": dim, "largest": largest, "indicesOut": torch.int64}
        # PyTorch's topk leaves the order of ties open.
        order = wide(x).argsort(dim=dim, descending=largest, stable=True).narrow(dim, 0, k)
        yield given, (wide(x).topk(k, dim, largest).values, order)


@cases("Embedding")
def _(draw):
    for shape, dtype in product(((), (4,), (2, 3)), (torch.int32, torch.int64)):
        weight, indices = draw(7, 5), torch.randint(7, shape, dtype=dtype)
        yield {"weight": weight, "indices": indices}, functional.embedding(indices, weight)


@cases("EmbeddingDenseBackward")
def _(draw):
    for shape, padding, scaled in product(((), (0,), (4, 6)), (-1, 2), FLAGS):
        grad, indices = draw(*shape, 5), torch.randint(7, shape)
        given = {"grad": grad, "indices": indices, "numWeights": 7}
        given |= {"paddingIdx": padding, "scaleGradByFreq": scaled}
        yield (
            given,
            torch.ops.aten.embedding_dense_backward(wide(grad), indices, 7, padding, scaled),
        )


@cases("Gather")
def _(draw):
    for dim, shape in product((0, 1, -1), ((3, 4, 5), (2, 1, 3), (3, 0, 5))):
        x, index = draw(3, 4, 5), torch.randint(3, shape).repeat_interleave(2, dim)
        yield {"self": x, "dim": dim, "index": index}, x.gather(dim, index)
    x, index = draw(), torch.tensor([0, 0])
    yield {"self": x, "index": index}, x.gather(0, index)


@cases("Scatter", "InplaceScatter", "ScatterValue", "InplaceScatterValue", "ScatterAdd")
def _(draw, name):
    """The indices repeat. On the CPU, PyTorch too lets the last one win."""
    reductions = (1,) if name == "ScatterAdd" else (0, 1, 2)
    for dim, shape, reduce in product((0, -1), ((3, 4, 5), (2, 1, 3), (3, 0, 5)), reductions):
        x, index, src = draw(3, 4, 5), torch.randint(3, shape), draw(4, 4, 6)
        given = {"selfRef" if "Inplace" in name else "self": x, "dim": dim, "index": index}
        given |= {"value": 2} if "Value" in name else {"src": src}
        source = wide(torch.full_like(src, 2) if "Value" in name else src)
        how = {"reduce": ("add", "multiply")[reduce - 1]} if reduce else {}
        result = wide(x).scatter(dim, index, source, **how)
        yield given | ({} if name == "ScatterAdd" else {"reduce": reduce}), result


def selections(x):
    """Each is the list that torch_npu passes for a tensor of [3, 4, 5], and Python's index."""
    for shapes in (
        [(6,)],
        [None, (2, 3)],
        [(2, 1), (3,)],
        [(4,), None, (4,)],
        [None, (), (2,)],
        [(2,), (2,), (2,)],
        [(0,)],
        [None, (0,)],
        [(1,), (0,)],
        [(2, 1), None, (0,)],
        [(4,), None],
    ):
        indices = [None if it is None else torch.randint(-3, 3, it) for it in shapes]
        members = [x.new_empty(0) if it is None else it for it in indices]
        yield members, indices


@cases("Index")
def _(draw):
    x = draw(3, 4, 5)
    for members, indices in selections(x):
        yield {"self": x, "indices": members}, torch.ops.aten.index(x, indices)


@cases("IndexPutImpl")
def _(draw):
    x = draw(3, 4, 5)
    for (members, indices), accumulate, is_one in product(selections(x), FLAGS, FLAGS):
        values = draw() if is_one else draw(*torch.ops.aten.index(x, indices).shape)
        given = {"selfRef": x.clone(), "indices": members, "values": values}
        result = torch.ops.aten.index_put(wide(x), indices, wide(values), accumulate)
        yield given | {"accumulate": accumulate}, result


@cases("GatherV2")
def _(draw):
    for dim, shape in product((0, 1, -1), ((), (4,), (2, 3))):
        x, index = draw(3, 4, 5), torch.randint(-3, 3, shape)
        yield {"self": x, "dim": dim, "index": index}, x[(slice(None),) * (dim % 3) + (index,)]


@cases("IndexSelect")
def _(draw):
    for dim, shape in product((0, 1, -1), ((), (6,))):
        x, index = draw(3, 4, 5), torch.randint(3, shape, dtype=torch.int32)
        yield {"self": x, "dim": dim, "index": index}, x.index_select(dim, index)


def self_name(name):
    return "selfRef" if name.startswith("Inplace") else "self"


@cases("IndexCopy", "InplaceIndexCopy", "IndexAdd")
def _(draw, name):
    for shape, dim, places, source_shape in (
        ((3, 4, 5), 0, [2, 0], (2, 4, 5)),
        ((3, 4, 5), 1, [], (3, 0, 5)),
        ((3, 4, 5), -1, [1, 4, 1], (3, 4, 3)),
        ((3,), 0, [2], ()),
        ((), 0, 0, ()),
    ):
        x, index, source = draw(*shape), torch.tensor(places, dtype=torch.long), draw(*source_shape)
        given = {self_name(name): x, "dim": dim, "index": index, "source": source}
        if name != "IndexAdd":
            yield given, wide(x).index_copy(dim, index, wide(source))
            continue
        slices = wide(source).reshape(source_shape or (1,) * len(shape))
        for alpha in (1, 3 if draw.is_integer else -0.5):
            yield given | {"alpha": alpha}, wide(x).index_add(dim, index, slices, alpha=alpha)


@cases("IndexFill", "InplaceIndexFill", "IndexFillTensor", "InplaceIndexFillTensor")
def _(draw, name):
    for shape, dim, value, places in product(((3, 4, 5), ()), (0, -1), (7, 2.5), ([-1, 0], [])):
        x, index = draw(*shape), torch.tensor(places, dtype=torch.long)
        given = {self_name(name): x, "dim": dim, "value": value}
        given["index"] = places if name.endswith("Tensor") else index
        yield given, wide(x).index_fill(dim, index, value)


@cases("ScatterReduce", "InplaceScatterReduce")
def _(draw, name):
    codes = {"sum": 1, "prod": 2, "mean": 5}
    codes |= {} if draw.dtype.is_complex else {"amax": 3, "amin": 4}
    for (shape, dim, index_shape), (reduce, code), includes in product(
        (((3, 4), 0, (4, 3)), ((3, 4), -1, (2, 5)), ((3, 4), 1, (3, 0)), ((), 0, ())),
        codes.items(),
        FLAGS,
    ):
        x, src = draw(*shape), draw(*(5 for _ in shape), special=code in (3, 4))
        index = torch.randint(3 if shape else 1, index_shape)
        given = {self_name(name): x, "dim": dim, "index": index, "src": src}
        result = wide(x).scatter_reduce(dim, index, wide(src), reduce, include_self=includes)
        yield given | {"reduce": code, "includeSelf": includes}, result


def flat_selections(draw):
    for shape, index_shape in product(((3, 4, 5), ()), ((), (0,), (5, 6))):
        x = draw(*shape)
        yield x, torch.randint(-x.numel(), x.numel(), index_shape)


@cases("Take")
def _(draw):
    for x, index in flat_selections(draw):
        yield {"self": x, "index": index}, wide(x).take(index)


@cases("InplacePut")
def _(draw):
    for (x, index), accumulate in product(flat_selections(draw), FLAGS):
        source = draw(*reversed(index.shape))
        given = {"selfRef": x, "index": index, "source": source, "accumulate": accumulate}
        yield given, wide(x).put(index, wide(source), accumulate)


@cases("InplaceMaskedScatter")
def _(draw):
    shapes = (((3, 4, 5), (4, 1)), ((3, 5), (3, 5)), ((), ()), ((2, 0), (1,)))
    for (shape, mask_shape), share in product(shapes, (0, 0.5, 1)):
        x, mask = draw(*shape, special=True), torch.rand(mask_shape) < share
        source = draw(6, 10) if share else draw(0)
        yield {"selfRef": x, "mask": mask, "source": source}, x.masked_scatter(mask, source)


@cases("Nonzero", "NonzeroV2")
def _(draw, name):
    arrange = torch.clone if name == "Nonzero" else lambda it: it.T.contiguous()
    for shape in ((3, 4, 5), (70,), (2, 0), (), (300, 1, 401)):
        x = draw(*shape, special=True) * (torch.rand(shape) < 0.4)
        out = arrange(torch.ones(x.numel(), x.dim(), dtype=torch.long))
        yield {"self": x, "out": out}, arrange(x.nonzero())


@cases("MaskedSelect")
def _(draw):
    shapes = (((3, 4, 5), (4, 1)), ((5,), (3, 5)), ((), ()), ((2, 0), (1,)))
    for (shape, mask_shape), share in product(shapes, (0, 0.5, 1)):
        x, mask = draw(*shape, special=True), torch.rand(mask_shape) < share
        out = x.new_ones(torch.broadcast_shapes(shape, mask_shape).numel())
        yield {"self": x, "mask": mask, "out": out}, x.masked_select(mask)


@cases("Unique")
def _(draw):
    for shape, inverts in product(((3, 4, 5), (), (0, 2)), FLAGS):
        x = wide(draw(*shape)).mul(2).round().to(draw.dtype)
        values, inverse = wide(x).unique(return_inverse=True)
        given = {"self": x, "sorted": True, "returnInverse": inverts}
        given |= {"valueOut": x.new_ones(x.numel()), "inverseOut": torch.long}
        yield given, (values, inverse if inverts else None)

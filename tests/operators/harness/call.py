"""One call of an operator, with what it must give."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import torch


def members(value):
    """The tensors of an argument."""
    return [it for it in (value if isinstance(value, list) else [value]) if torch.is_tensor(it)]


def bytes_of(tensor):
    """All of its storage, with whatever lies around and between its elements."""
    return torch.empty(0, dtype=torch.uint8).set_(tensor.untyped_storage())


def bits_of(tensor):
    """The same elements in a dtype that a copy leaves as it is, which BOOL is not."""
    return tensor.view(torch.uint8) if tensor.dtype == torch.bool else tensor


def written_part(output, shape):
    """An extent may come from the data. A contiguous output then has its elements packed."""
    if output.is_contiguous():
        return output.flatten()[: math.prod(shape)].view(shape)
    return output[tuple(map(slice, shape))]


@dataclass(frozen=True)
class Call:
    op: dict
    values: dict  # by the parameter's name, in the prototype's order
    expected: dict  # of the outputs
    compare: Callable

    def tensors(self, role=None):
        """The names of the arguments that have tensors, with one of those each."""
        return [
            (it["name"], members(self.values[it["name"]])[-1])
            for it in self.op["arguments"]
            if role in (None, it["role"]) and members(self.values[it["name"]])
        ]

    def with_value(self, name, value):
        return replace(self, values=self.values | {name: value})

    def with_tensor(self, name, tensor):
        """In place of the one that `tensors` gives."""
        old = self.values[name]
        return self.with_value(name, [*old[:-1], tensor] if isinstance(old, list) else tensor)

    def mapped(self, change):
        """With every tensor changed."""

        def each(value):
            if isinstance(value, list):
                return [each(it) for it in value]
            return change(value) if torch.is_tensor(value) else value

        return replace(self, values={name: each(value) for name, value in self.values.items()})

    def snapshot(self):
        tensors = [it for value in self.values.values() for it in members(value)]
        return [(bytes_of(it), bytes_of(it).clone()) for it in tensors]

    def check(self, foothill):
        """Runs it, and compares the outputs. No other byte may change. It puts all bytes back."""
        before = self.snapshot()
        written = [bits_of(it) for name in self.expected for it in members(self.values[name])]
        outputs = [(it, it.clone()) for it in written]
        words = foothill.words(self.op, self.values.values())
        foothill.bind_words(self.op, words)()
        for (name, value), word in zip(self.values.items(), words, strict=True):
            if name not in self.expected:
                continue
            got = members(value)
            if torch.is_tensor(value):
                got = [written_part(value, foothill.shape_of(word))]
            for tensor, wanted in zip(got, members(self.expected[name]), strict=True):
                self.compare(tensor.clone(), wanted)
        for tensor, old in outputs:
            tensor.copy_(old)
        assert all(torch.equal(*pair) for pair in before), "a byte outside the outputs changed"

"""Recurrent layers. The activations come from the formulas, and the rest from PyTorch."""

from dataclasses import dataclass
from itertools import product

import torch
from harness.cases import FLAGS, cases, wide
from torch.nn.functional import linear
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence, pad_packed_sequence


def lstm_step(from_input, from_hidden, c):
    """Gives i, j, f, o, h, c and tanh(c)."""
    i, f, j, o = (from_input + from_hidden).unflatten(1, (4, c.shape[1])).unbind(1)
    i, f, j, o = i.sigmoid(), f.sigmoid(), j.tanh(), o.sigmoid()
    c = f * c + i * j
    return [i, j, f, o, o * c.tanh(), c, c.tanh()]


def gru_step(from_input, from_hidden, h):
    """Gives r, z, n, the state's share of n, and h."""
    (xr, xz, xn), (hr, hz, hn) = from_input.chunk(3, 1), from_hidden.chunk(3, 1)
    r, z = (xr + hr).sigmoid(), (xz + hz).sigmoid()
    n = (xn + r * hn).tanh()
    return [r, z, n, hn, (1 - z) * n + z * h]


@dataclass
class Stack:
    length: int = 3
    batch: int = 2
    size: int = 4
    layers: int = 1
    directions: int = 1
    has_biases: bool = True
    batch_first: bool = False
    lengths: tuple = ()
    features: int = 3

    def draw(self, draw, is_lstm):
        self.is_lstm = is_lstm
        rows, sweeps = (4 if is_lstm else 3) * self.size, self.layers * self.directions
        self.params = []
        for sweep in range(sweeps):
            width = self.features if sweep < self.directions else self.directions * self.size
            self.params += [draw(rows, width) / 2, draw(rows, self.size) / 2]
            self.params += [draw(rows), draw(rows)] if self.has_biases else []
        self.x = draw(self.length, self.batch, self.features)
        self.states = [draw(sweeps, self.batch, self.size) for _ in range(1 + is_lstm)]
        lengths = torch.tensor(self.lengths or [self.length] * self.batch)
        self.is_live = torch.arange(self.length)[:, None] < lengths
        self.x[~self.is_live] = torch.nan

    def arranged(self, sequence):
        return sequence.transpose(0, 1) if self.batch_first else sequence

    def arranged_input(self, x):
        return x.flatten(0, 1) if self.lengths else self.arranged(x)

    def arguments(self):
        return {
            "input": self.arranged_input(self.x),
            "params": self.params,
            "hx": self.states if self.is_lstm else self.states[0],
            "batchSizesOptional": self.is_live.sum(1) if self.lengths else None,
            "hasBiases": self.has_biases,
            "numLayers": self.layers,
            "bidirectional": self.directions == 2,
            "batchFirst": self.batch_first,
        }

    def pytorch(self, x, states, params):
        """The output, with time first, and the last states."""
        function, hx = (torch.lstm, states) if self.is_lstm else (torch.gru, states[0])
        settings = (hx, params, self.has_biases, self.layers, 0.0, False, self.directions == 2)
        if not self.lengths:
            return function(x, *settings, False)
        packed = pack_padded_sequence(x, self.lengths)
        y, *last = function(packed.data, packed.batch_sizes, *settings)
        return pad_packed_sequence(PackedSequence(y, packed.batch_sizes))[0], *last

    def sweep(self, x, number):
        count = 4 if self.has_biases else 2
        own = [*map(wide, self.params[number * count : (number + 1) * count]), None, None]
        states, steps = [wide(it[number]) for it in self.states], {}
        for time in range(self.length)[:: -1 if number % self.directions else 1]:
            products = linear(x[time], own[0], own[2]), linear(states[0], own[1], own[3])
            step = (lstm_step if self.is_lstm else gru_step)(*products, states[-1])
            for i, old in enumerate(states):
                states[i] = step[4 + i] = step[4 + i].where(self.is_live[time, :, None], old)
            steps[time] = step
        return [torch.stack(it) for it in zip(*map(steps.get, sorted(steps)), strict=True)]

    def activations(self):
        """For each kind, a list with a member for each layer and direction."""
        x, sweeps = wide(self.x), []
        for layer in range(self.layers):
            x = x.where(self.is_live[..., None], 0)
            sweeps += [self.sweep(x, layer * self.directions + i) for i in range(self.directions)]
            x = torch.cat([it[4] for it in sweeps[-self.directions :]], 2)
        return [list(it) for it in zip(*sweeps, strict=True)]


def stacks(draw, name):
    for stack in (
        Stack(size=17),
        Stack(length=1, batch=1, size=1, directions=2),
        Stack(layers=2, has_biases=False, batch_first=True),
        Stack(length=2, layers=2, directions=2),
        Stack(batch=3, layers=2, directions=2, lengths=(3, 2, 1)),
        Stack(batch=0),
    ):
        stack.draw(draw, name.upper().startswith("LSTM"))
        yield stack


@cases("LSTM", "GRU")
def _(draw, name):
    for stack in stacks(draw, name):
        y, *last = stack.pytorch(
            wide(stack.x), [*map(wide, stack.states)], [*map(wide, stack.params)]
        )
        saved = stack.activations()
        results = (stack.arranged(y), *last)
        yield stack.arguments() | {"train": True}, (*results, *saved)
        if stack.layers > 1:
            yield stack.arguments(), (*results, *[None] * len(saved))


@cases("LstmBackward", "GRUBackward")
def _(draw, name):
    names = "i j f o h c tanhC" if name == "LstmBackward" else "r z n hn h"
    # In a half type, the activations would not be those that autograd uses.
    dtype = torch.promote_types(draw.dtype, torch.float32)
    for number, stack in enumerate(stacks(draw, name)):
        leaves = [wide(it).clone().requires_grad_() for it in (stack.x, *stack.states)]
        params = [wide(it).clone().requires_grad_() for it in stack.params]
        results = stack.pytorch(leaves[0], leaves[1:], params)
        slopes = {
            key: draw(*it.shape) for key, it in zip(("dy", "dh", "dc"), results, strict=False)
        }
        absent = {2: "dy", 3: "dh"}.get(number)
        if absent:
            slopes[absent].zero_()
        dx, *rest = torch.autograd.grad(results, leaves + params, [*map(wide, slopes.values())])
        given = stack.arguments() | slopes | {"dy": stack.arranged(slopes["dy"])}
        given.pop(absent, None)
        for key, members in zip(names.split(), stack.activations(), strict=True):
            given[key] = [it.to(dtype) for it in members]
        count = len(stack.states)
        yield given, (stack.arranged_input(dx), *rest[:count], rest[count:])


@cases("ThnnFusedLstmCell")
def _(draw):
    for (batch, size), has_biases in product(((3, 17), (1, 1), (0, 2), (2, 0)), FLAGS):
        given = {"inputGates": draw(batch, 4 * size), "hiddenGates": draw(batch, 4 * size)}
        products = [wide(it) for it in given.values()]
        if has_biases:
            biases = {"inputBiasOptional": draw(4 * size), "hiddenBiasOptional": draw(4 * size)}
            products = [a + b for a, b in zip(products, biases.values(), strict=True)]
            given |= biases
        cx = draw(batch, size)
        i, j, f, o, h, c, _ = lstm_step(*products, wide(cx))
        yield given | {"cx": cx}, (h, c, torch.cat([i, f, j, o], 1))


@cases("ThnnFusedLstmCellBackward")
def _(draw):
    dtype = torch.promote_types(draw.dtype, torch.float32)
    names = ("gradHyOptional", "gradCyOptional")
    for (batch, size), absent in product(((3, 17), (1, 1), (0, 2)), (None, *names)):
        cx = draw(batch, size)
        leaves = [wide(it).clone().requires_grad_() for it in (draw(batch, 4 * size), cx)]
        i, j, f, o, h, c, _ = lstm_step(leaves[0], 0, leaves[1])
        slopes = {name: draw(batch, size) * (name != absent) for name in names}
        d_gates, d_cx = torch.autograd.grad((h, c), leaves, [*map(wide, slopes.values())])
        slopes.pop(absent, None)
        given = {"cx": cx, "cy": c.detach().to(dtype), "hasBias": absent is None}
        given["storage"] = torch.cat([i, f, j, o], 1).detach().to(dtype)
        yield given | slopes, (d_gates, d_cx, d_gates.sum(0) if absent is None else None)

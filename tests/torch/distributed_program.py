"""The program of test_distributed.py, for torchrun. Each part prints its name if it passes."""

import copy
import os
import sys

import torch
import torch.distributed as dist
import torch.distributed.checkpoint as dcp
from comparison import assert_same
from torch import nn
from torch.distributed.checkpoint.state_dict import get_state_dict, set_state_dict
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import fully_shard
from torch.distributed.pipelining import PipelineStage, ScheduleGPipe
from torch.distributed.tensor.parallel import ColwiseParallel, RowwiseParallel, parallelize_module

RANK, SIZE = int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
STEPS = 3


def new_model(seed=0):
    torch.manual_seed(seed)
    return nn.Sequential(nn.Linear(16, 32), nn.Tanh(), nn.Linear(32, 10))


def batch(step):
    generator = torch.Generator().manual_seed(step)
    return torch.randn(24, 16, generator=generator), torch.randn(24, 10, generator=generator)


def new_optimizer(model):
    return torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)


def train(model, select, optimizer=None, steps=range(STEPS)):
    optimizer = optimizer or new_optimizer(model)
    for step in steps:
        x, y = (select(tensor) for tensor in batch(step))
        optimizer.zero_grad()
        nn.functional.mse_loss(model(x), y).backward()
        optimizer.step()
    return model


def own_share(tensor):
    return tensor.chunk(SIZE)[RANK].npu()


def assert_trained_as_in_one_process(model):
    """The reference is the CPU, on the whole of each batch."""
    expected = train(new_model(), lambda tensor: tensor).state_dict()
    for name, tensor in model.state_dict().items():
        whole = tensor.full_tensor() if hasattr(tensor, "full_tensor") else tensor
        assert_same(whole, expected[name])


def sharded(model):
    mesh = init_device_mesh("npu", (SIZE,))
    fully_shard(model[0], mesh=mesh)
    return fully_shard(model, mesh=mesh)


def collectives():
    def given(rank, count=SIZE):
        return torch.arange(count, dtype=torch.float32) + 10 * rank

    everyones = torch.stack([given(rank) for rank in range(SIZE)])
    for op, expected in [
        ("SUM", everyones.sum(0)),
        ("AVG", everyones.mean(0)),
        ("MAX", everyones[-1]),
    ]:
        tensor = given(RANK).npu()
        dist.all_reduce(tensor, getattr(dist.ReduceOp, op))
        assert_same(tensor, expected)
    output = torch.empty(SIZE, device="npu")
    dist.all_to_all_single(output, given(RANK).npu())
    assert_same(output, everyones[:, RANK])
    output = torch.empty(SIZE * (RANK + 1), device="npu")
    splits = list(range(1, SIZE + 1))
    dist.all_to_all_single(output, given(RANK, sum(splits)).npu(), [RANK + 1] * SIZE, splits)
    parts = [given(rank, sum(splits)).split(splits)[RANK] for rank in range(SIZE)]
    assert_same(output, torch.cat(parts))
    output = torch.empty(SIZE, device="npu")
    dist.scatter(output, list(everyones.npu()) if RANK == 0 else None)
    assert_same(output, given(RANK))
    ring = [
        dist.P2POp(dist.isend, given(RANK).npu(), (RANK + 1) % SIZE),
        dist.P2POp(dist.irecv, output, (RANK - 1) % SIZE),
    ]
    for work in dist.batch_isend_irecv(ring):
        work.wait()
    assert_same(output, given((RANK - 1) % SIZE))
    names = [None] * SIZE
    dist.all_gather_object(names, "x" * RANK)
    assert names == ["x" * rank for rank in range(SIZE)]
    dist.barrier()


def ddp():
    # Rank 0's parameters must reach the others.
    model = nn.parallel.DistributedDataParallel(new_model(seed=RANK).npu())
    assert_trained_as_in_one_process(train(model, own_share).module)


def fsdp2():
    assert_trained_as_in_one_process(train(sharded(new_model().npu()), own_share))


def tensor_parallel():
    plan = {"0": ColwiseParallel(), "2": RowwiseParallel()}
    model = parallelize_module(new_model().npu(), init_device_mesh("npu", (SIZE,)), plan)
    assert_trained_as_in_one_process(train(model, torch.Tensor.npu))


def pipeline():
    model = copy.deepcopy(new_model()[:2] if RANK == 0 else new_model()[2:]).npu()
    stage = PipelineStage(model, RANK, 2, torch.device("npu", RANK))
    schedule = ScheduleGPipe(stage, n_microbatches=4, loss_fn=nn.functional.mse_loss)
    optimizer = new_optimizer(model)
    for step in range(STEPS):
        x, y = batch(step)
        optimizer.zero_grad()
        schedule.step(x.npu()) if RANK == 0 else schedule.step(target=y.npu())
        optimizer.step()
    assert_trained_as_in_one_process(model)


def checkpoint():
    """Training goes on from a checkpoint, in a model that began with other parameters."""
    for seed, steps in [(0, range(1)), (1, range(1, STEPS))]:
        model = sharded(new_model(seed).npu())
        optimizer = new_optimizer(model)
        if seed == 1:
            state = dict(zip(("model", "optimizer"), get_state_dict(model, optimizer), strict=True))
            dcp.load(state, checkpoint_id=sys.argv[1])
            set_state_dict(
                model,
                optimizer,
                model_state_dict=state["model"],
                optim_state_dict=state["optimizer"],
            )
        train(model, own_share, optimizer, steps)
        if seed == 0:
            state = dict(zip(("model", "optimizer"), get_state_dict(model, optimizer), strict=True))
            dcp.save(state, checkpoint_id=sys.argv[1])
    assert_trained_as_in_one_process(model)


assert torch.npu.device_count() == SIZE
torch.npu.set_device(RANK)
dist.init_process_group("hccl")
for part in sys.argv[2:]:
    globals()[part]()
    sys.stdout.write(part + "\n")
dist.destroy_process_group()

"""Streams, events, graphs, pinned memory and files."""

import pytest
import torch
from comparison import assert_same
from torch.utils.data import DataLoader, TensorDataset


def test_an_event_orders_two_streams():
    x = torch.randn(64, 64)
    producer, consumer = torch.npu.Stream(), torch.npu.Stream()
    with torch.npu.stream(producer):
        square = x.npu() @ x.npu()
        done = producer.record_event()
    with torch.npu.stream(consumer):
        consumer.wait_event(done)
        result = square.sigmoid()
    torch.npu.current_stream().wait_stream(consumer)
    assert_same(result, (x @ x).sigmoid())
    assert done.query()


def test_timed_events_keep_their_order():
    start, end = torch.npu.Event(enable_timing=True), torch.npu.Event(enable_timing=True)
    start.record()
    torch.ones(1000, device="npu").sigmoid()
    end.record()
    end.synchronize()
    assert start.query()
    assert start.elapsed_time(end) >= 0


def test_a_graph_replays_on_new_inputs():
    weight, x = torch.randn(16, 16), torch.zeros(4, 16, device="npu")
    weight_on_npu = weight.npu()
    graph = torch.npu.NPUGraph()
    with torch.npu.graph(graph):
        y = (x @ weight_on_npu).softmax(dim=1)
    for _ in range(3):
        values = torch.randn(4, 16)
        x.copy_(values)
        graph.replay()
        assert_same(y, (values @ weight).softmax(dim=1))


@pytest.mark.parametrize(
    "draw",
    [torch.randn_like, torch.rand_like, lambda x: torch.nn.functional.dropout(x, 0.25)],
    ids=["randn", "rand", "dropout"],
)
def test_a_graph_draws_what_the_same_calls_would(draw):
    ones = torch.ones(1000, device="npu")
    torch.manual_seed(2)
    expected = [draw(ones).cpu() for _ in range(4)]
    assert len({tuple(values.tolist()) for values in expected}) == 4

    graph = torch.npu.NPUGraph()
    with torch.npu.graph(graph):
        first, second = draw(ones), draw(ones)
    torch.manual_seed(2)
    for replay in range(2):
        graph.replay()
        assert_same(first, expected[2 * replay], 0)
        assert_same(second, expected[2 * replay + 1], 0)


@pytest.mark.parametrize("workers", [0, 1])
def test_a_pinned_data_loader(workers):
    data = torch.randn(20, 3)
    batches = []
    for (batch,) in DataLoader(TensorDataset(data), 8, pin_memory=True, num_workers=workers):
        assert batch.is_pinned()
        batches.append(batch.to("npu", non_blocking=True))
    assert_same(torch.cat(batches), data, 0)


def test_save_and_load(tmp_path):
    saved = {"float": torch.randn(3, 4).T, "half": torch.randn(5).half(), "long": torch.arange(6)}
    torch.save({name: tensor.npu() for name, tensor in saved.items()}, tmp_path / "npu.pt")
    on_npu = torch.load(tmp_path / "npu.pt")
    for name, tensor in saved.items():
        assert_same(on_npu[name], tensor, 0)
    on_cpu = torch.load(tmp_path / "npu.pt", map_location="cpu")
    torch.testing.assert_close(on_cpu, saved, rtol=0, atol=0)

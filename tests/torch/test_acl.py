"""The acl module, from the wheel and from a prefix."""

import sys

import pytest
from processes import BARE_PYTHON, run, sourcing

PROGRAM = """
import acl
from acl import rt

def ok(answer):
    *results, status = answer if isinstance(answer, tuple) else (answer,)
    assert status == 0, acl.get_recent_err_msg()
    return results[0] if len(results) == 1 else results

print(ok(rt.get_device_count()), acl.get_soc_name())
ok(acl.init()), ok(rt.set_device(1))
first, second, event = ok(rt.create_stream()), ok(rt.create_stream()), ok(rt.create_event())
device, host, sent = ok(rt.malloc(8, 0)), ok(rt.malloc_host(8)), b"abcdefgh"
ok(rt.memcpy(device, 8, acl.util.bytes_to_ptr(sent), 8, 1))
ok(rt.memset_async(device, 8, ord("z"), 3, first)), ok(rt.record_event(event, first))
ok(rt.stream_wait_event(second, event)), ok(rt.memcpy_async(host, 8, device, 8, 2, second))
ok(rt.synchronize_stream(second))
print(ok(rt.get_device()), acl.util.ptr_to_bytes(host, 8), ok(rt.query_event_status(event)))
print(ok(rt.get_mem_info(1))[1], rt.malloc(2**40, 0), acl.get_recent_err_msg()[:11])
ok(rt.free(device)), ok(rt.free_host(host)), ok(rt.destroy_event(event)), ok(acl.finalize())
"""


def test_devices_memory_streams_and_events(prefix):
    settings = {"FOOTHILL_DEVICES": 3, "FOOTHILL_MEMORY": "1G", "FOOTHILL_STREAMS": "lazy"}
    for python in ([sys.executable], [*sourcing(prefix), BARE_PYTHON]):
        assert run(*python, "-c", PROGRAM, **settings).stdout.splitlines() == [
            "3 Ascend910B3",
            "1 b'zzzdefgh' 1",
            "1073741824 (0, 207001) aclrtMalloc",
        ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("rt.set_device(2**32)", "aclrtSetDevice: 4294967296 does not fit"),
        ("rt.malloc(-1, 0)", "aclrtMalloc: -1 does not fit"),
        ("rt.malloc(8)", "aclrtMalloc takes 2 arguments, and got 1"),
        ("util.ptr_to_bytes(0, 4)", "the address is 0"),
    ],
)
def test_bad_arguments(call, message):
    assert message in run(sys.executable, "-c", f"import acl; acl.{call}", status=1).stderr


def test_it_yields_to_another_toolkit(tmp_path):
    result = run(sys.executable, "-c", "import acl", status=1, ASCEND_HOME_PATH=tmp_path)
    assert "ImportError: foothill: this acl module is Foothill's" in result.stderr


def test_torch_npu_loads_after_it():
    code = "import acl; acl.rt.get_device_count(); import torch; print(torch.ones(1).npu().item())"
    assert run(sys.executable, "-c", code).stdout == "1.0\n"

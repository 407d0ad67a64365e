"""Devices, contexts, memory, streams and events. The arguments are the C functions', in order."""

from ctypes import c_float, c_int32, c_size_t, c_uint32, c_void_p

from acl._binding import Out, bind

get_device_count = bind("aclrtGetDeviceCount", Out(c_uint32))
set_device = bind("aclrtSetDevice", c_int32)
get_device = bind("aclrtGetDevice", Out(c_int32))
reset_device = bind("aclrtResetDevice", c_int32)
synchronize_device = bind("aclrtSynchronizeDevice")
get_run_mode = bind("aclrtGetRunMode", Out(c_int32))

create_context = bind("aclrtCreateContext", Out(c_void_p), c_int32)
destroy_context = bind("aclrtDestroyContext", c_void_p)
set_context = bind("aclrtSetCurrentContext", c_void_p)
get_context = bind("aclrtGetCurrentContext", Out(c_void_p))

malloc = bind("aclrtMalloc", Out(c_void_p), c_size_t, c_int32)
free = bind("aclrtFree", c_void_p)
malloc_host = bind("aclrtMallocHost", Out(c_void_p), c_size_t)
free_host = bind("aclrtFreeHost", c_void_p)
get_mem_info = bind("aclrtGetMemInfo", c_int32, Out(c_size_t), Out(c_size_t))
memcpy = bind("aclrtMemcpy", c_void_p, c_size_t, c_void_p, c_size_t, c_int32)
memcpy_async = bind("aclrtMemcpyAsync", c_void_p, c_size_t, c_void_p, c_size_t, c_int32, c_void_p)
memset = bind("aclrtMemset", c_void_p, c_size_t, c_int32, c_size_t)
memset_async = bind("aclrtMemsetAsync", c_void_p, c_size_t, c_int32, c_size_t, c_void_p)

create_stream = bind("aclrtCreateStream", Out(c_void_p))
destroy_stream = bind("aclrtDestroyStream", c_void_p)
synchronize_stream = bind("aclrtSynchronizeStream", c_void_p)
stream_wait_event = bind("aclrtStreamWaitEvent", c_void_p, c_void_p)

create_event = bind("aclrtCreateEvent", Out(c_void_p))
create_event_with_flag = bind("aclrtCreateEventWithFlag", Out(c_void_p), c_uint32)
destroy_event = bind("aclrtDestroyEvent", c_void_p)
record_event = bind("aclrtRecordEvent", c_void_p, c_void_p)
reset_event = bind("aclrtResetEvent", c_void_p, c_void_p)
query_event_status = bind("aclrtQueryEventStatus", c_void_p, Out(c_int32))
synchronize_event = bind("aclrtSynchronizeEvent", c_void_p)
event_elapsed_time = bind("aclrtEventElapsedTime", Out(c_float), c_void_p, c_void_p)

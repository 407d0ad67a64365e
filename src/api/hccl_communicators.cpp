// Making, asking and destroying communicators.
#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

#include "api/hccl_guard.h"
#include "backend/cpu/cpu_backend.h"
#include "core/cancellation.h"

using namespace foothill;
using namespace foothill::api;

namespace {

static_assert(sizeof(comm::RootInfo) <= sizeof(HcclRootInfo));
static_assert(sizeof(HcclCommConfig) == 2240 && offsetof(HcclCommConfig, hcclExecTimeOut) == 316 &&
              offsetof(HcclCommConfig, hcclQos) == 2228);

void require_argument(const void* pointer, const char* name, const char* what) {
  require_pointer(Status::kNullArgument, pointer, name, what);
}

void check_rank_count(uint32_t count, int most, const char* name) {
  if (count < 1 || count > static_cast<uint32_t>(most))
    fail(Status::kInvalidParam, "{} is {}; it must be from 1 to {}", name, count, most);
}

// The structure grows with each version, so only what its size covers is read.
void apply_config(const HcclCommConfig* config, comm::Application& application) {
  require_argument(config, "config", "an HcclCommConfig that HcclCommConfigInit has filled");
  const auto* bytes = reinterpret_cast<const char*>(config);
  const auto size = load_element<size_t>(bytes);
  if (const auto magic = load_element<uint32_t>(bytes + sizeof size);
      magic != HCCL_COMM_CONFIG_MAGIC_WORD) {
    fail(Status::kInvalidParam,
         "config has {:#x} for its magic word, and not {:#x}; call HcclCommConfigInit on it first",
         magic, HCCL_COMM_CONFIG_MAGIC_WORD);
  }
  if (size >= offsetof(HcclCommConfig, hcclUdi)) {
    const char* name = bytes + offsetof(HcclCommConfig, hcclCommName);
    application.name.assign(name, strnlen(name, COMM_NAME_MAX_LENGTH - 1));
  }
  if (size >= offsetof(HcclCommConfig, hcclAlgo)) {
    const auto seconds = load_element<int32_t>(bytes + offsetof(HcclCommConfig, hcclExecTimeOut));
    if (seconds >= 0) application.variables.timeout = comm::Seconds(seconds);
  }
}

// Gives a handle to each rank, or to none.
void join_all(std::span<Device* const> devices, std::span<const comm::Application> applications,
              HcclComm* handles) {
  const NoCancellation no_cancellation;
  std::vector<SharedCommunicator> ranks;
  std::vector<void*> made;
  ranks.reserve(devices.size());
  made.reserve(devices.size());
  try {
    for (size_t i = 0; i < devices.size(); ++i) {
      ranks.push_back(std::make_shared<comm::Communicator>(*devices[i], applications[i],
                                                           cpu::CpuBackend::run_alone));
    }
    for (const SharedCommunicator& rank : ranks) {
      rank->await_joining();
      made.push_back(create<comm::Communicator>([&](auto& object) { object = rank; }));
    }
  } catch (...) {
    for (void* handle : made) destroy_shared<comm::Communicator>(handle, "comm");
    for (const SharedCommunicator& rank : ranks) rank->destroy();
    throw;
  }
  std::ranges::copy(made, handles);
}

comm::Application application_of(uint32_t size, const HcclRootInfo* root, uint32_t rank) {
  comm::load_transport();
  require_argument(root, "rootInfo", "a copy of what HcclGetRootInfo gave");
  check_rank_count(size, comm::kMaxRanks, "nRanks");
  if (rank >= size)
    fail(Status::kInvalidParam, "rank is {}; it must be under nRanks, which is {}", rank, size);
  return {comm::RootInfo::read(root->internal), static_cast<int>(rank), static_cast<int>(size), "",
          comm::Variables::from_environment()};
}

void join_one(const comm::Application& application, HcclComm* handle) {
  require_argument(handle, "comm", "a variable for the new communicator");
  Device* device = &runtime.current_device();
  join_all({&device, 1}, {&application, 1}, handle);
}

}  // namespace

HcclResult foothill::api::hccl_result_of(Status status) {
  switch (status) {
    case Status::kNullArgument:
      return HCCL_E_PTR;
    case Status::kInvalidParam:
    case Status::kInvalidArgument:
    case Status::kInvalidDevice:
    case Status::kInvalidHandle:
    case Status::kInvalidStream:
    case Status::kRanksDiffer:
      return HCCL_E_PARA;
    case Status::kOutOfHostMemory:
      return HCCL_E_MEMORY;
    case Status::kNotSupported:
      return HCCL_E_NOT_SUPPORT;
    case Status::kCollectiveTimeout:
      return HCCL_E_TIMEOUT;
    case Status::kNoConnection:
      return HCCL_E_TCP_CONNECT;
    case Status::kRankLost:
      return HCCL_E_REMOTE;
    case Status::kInternal:
      return HCCL_E_INTERNAL;
    default:
      return HCCL_E_RUNTIME;
  }
}

// It does not start the runtime, so a launcher may call it and then fork the ranks.
HcclResult HcclGetRootInfo(HcclRootInfo* rootInfo) {
  return guard_hccl(__func__, [&] {
    comm::load_transport();
    require_result(rootInfo, "rootInfo");
    const auto info =
        comm::RootInfo::of_new_rendezvous(comm::Variables::from_environment().address);
    *rootInfo = {};
    std::memcpy(rootInfo->internal, &info, sizeof info);
  });
}

HcclResult HcclCommInitRootInfo(uint32_t nRanks, const HcclRootInfo* rootInfo, uint32_t rank,
                                HcclComm* comm) {
  return guard_hccl(__func__, [&] { join_one(application_of(nRanks, rootInfo, rank), comm); });
}

HcclResult HcclCommInitRootInfoConfig(uint32_t nRanks, const HcclRootInfo* rootInfo, uint32_t rank,
                                      const HcclCommConfig* config, HcclComm* comm) {
  return guard_hccl(__func__, [&] {
    comm::Application application = application_of(nRanks, rootInfo, rank);
    apply_config(config, application);
    join_one(application, comm);
  });
}

// NOLINTNEXTLINE(readability-non-const-parameter): the signature is the vendor's
HcclResult HcclCommInitAll(uint32_t ndev, int32_t* devices, HcclComm* comms) {
  return guard_hccl(__func__, [&] {
    comm::load_transport();
    require_argument(devices, "devices", "ndev ids of devices");
    require_argument(comms, "comms", "room for ndev communicators");
    check_rank_count(ndev, kMaxDevices, "ndev");
    std::vector<Device*> chosen;
    for (uint32_t i = 0; i < ndev; ++i) {
      Device* device = &runtime.device(devices[i], fmt::format("devices[{}]", i).c_str());
      if (std::ranges::count(chosen, device) > 0) {
        fail(Status::kInvalidParam, "devices[{}] is {}, as an earlier one is; they must differ", i,
             devices[i]);
      }
      chosen.push_back(device);
    }
    comm::Variables variables = comm::Variables::from_environment();
    variables.address = comm::kLoopback;
    variables.job_rank.reset();
    const auto root = comm::RootInfo::of_new_rendezvous(variables.address);
    std::vector<comm::Application> applications;
    applications.reserve(ndev);
    for (int rank = 0; rank < std::ssize(chosen); ++rank)
      applications.push_back({root, rank, static_cast<int>(ndev), "", variables});
    join_all(chosen, applications, comms);
  });
}

HcclResult HcclCommDestroy(HcclComm comm) {
  return guard_hccl(__func__, [&] {
    const NoCancellation no_cancellation;
    const SharedCommunicator rank = communicator_of(comm);
    rank->finish();
    destroy_shared<comm::Communicator>(comm, "comm", Status::kInvalidArgument);
    if (const std::optional<Error> failure = rank->destroy()) throw Error(*failure);
  });
}

HcclResult HcclGetRankId(HcclComm comm, uint32_t* rank) {
  return guard_hccl(__func__, [&] {
    require_result(rank, "rank");
    *rank = static_cast<uint32_t>(communicator_of(comm)->rank());
  });
}

HcclResult HcclGetRankSize(HcclComm comm, uint32_t* rankSize) {
  return guard_hccl(__func__, [&] {
    require_result(rankSize, "rankSize");
    *rankSize = static_cast<uint32_t>(communicator_of(comm)->size());
  });
}

HcclResult HcclGetCommName(HcclComm comm, char* commName) {
  return guard_hccl(__func__, [&] {
    require_argument(commName, "commName", "a buffer of 128 bytes");
    const SharedCommunicator rank = communicator_of(comm);
    std::memcpy(commName, rank->name().c_str(), rank->name().size() + 1);
  });
}

HcclResult HcclGetCommAsyncError(HcclComm comm, HcclResult* asyncError) {
  return guard_hccl(__func__, [&] {
    require_result(asyncError, "asyncError");
    const std::optional<Error> failure = communicator_of(comm)->failure();
    if (failure) remember_error("HcclGetCommAsyncError", failure->status(), failure->what());
    *asyncError = failure ? hccl_result_of(failure->status()) : HCCL_SUCCESS;
  });
}

const char* HcclGetErrorString(HcclResult code) {
  static constexpr const char* kMeanings[] = {
      "success",
      "an argument is invalid, or the ranks' calls differ",
      "a pointer is null",
      "there is not enough memory",
      "internal error",
      "not supported",
      "not found",
      "a resource is unavailable",
      "a system call failed",
      "timed out waiting for another rank",
      "a file cannot be opened",
      "a TCP connection cannot be made",
      "a RoCE connection cannot be made",
      "a TCP transfer failed",
      "a RoCE transfer failed",
      "a call of the runtime failed",
      "a call of the driver failed",
      "a call of the profiler failed",
      "a call of CCE failed",
      "a call of the network failed",
      "try again",
      "another rank has ended, failed or cannot be reached"};
  const auto value = load_element<unsigned>(&code);
  return value < std::size(kMeanings) ? kMeanings[value] : "unknown status";
}

uint32_t HcclGetCommConfigCapability() { return HCCL_COMM_CONFIG_COMM_NAME + 1; }

HcclResult HcclSetConfig(HcclConfig config, HcclConfigValue configValue) {
  return guard_hccl(__func__, [&, key = load_element<int>(&config)] {
    if (key != HCCL_DETERMINISTIC)
      fail(Status::kInvalidParam, "config is {}; it must be HCCL_DETERMINISTIC (0)", key);
    if (configValue.value != 0 && configValue.value != 1)
      fail(Status::kInvalidParam, "configValue.value is {}; it must be 0 or 1", configValue.value);
  });
}

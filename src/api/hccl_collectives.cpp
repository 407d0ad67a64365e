// The collectives, sends and receives: their arguments, and the dtypes that the chip takes.
#include <cstring>
#include <vector>

#include "api/hccl_submission.h"
#include "comm/calls.h"

using namespace foothill;
using namespace foothill::api;
using comm::Operation;

namespace {

constexpr uint32_t kMaxBatchItems = 1 << 16;

// A C caller may have made up an enumeration's value.
template <class Enumeration>
int number_of(const Enumeration& value) {
  return load_element<int>(&value);
}

uint8_t checked_type(const HcclDataType& type, std::string_view name = "dataType") {
  const int value = number_of(type);
  if (value < 0 || value >= std::ssize(comm::kDataTypes) || comm::kDataTypes[value].size == 0) {
    fail(Status::kInvalidParam, "{} is {}; it must be an HcclDataType, from 0 to 12 or 14 to 16",
         name, value);
  }
  return static_cast<uint8_t>(value);
}

uint8_t checked_types(const HcclDataType& sent, const HcclDataType& received) {
  const uint8_t type = checked_type(sent, "sendType");
  if (const uint8_t other = checked_type(received, "recvType"); other != type) {
    fail(Status::kInvalidParam, "sendType is {} and recvType is {}; they must be the same",
         comm::kDataTypes[type].name, comm::kDataTypes[other].name);
  }
  return type;
}

comm::Reduction checked_reduction(const HcclReduceOp& op, uint8_t type) {
  require_enumerator(number_of(op), HCCL_REDUCE_MIN, "op", "HcclReduceOp");
  const auto reduction = static_cast<comm::Reduction>(number_of(op));
  const Chip& chip = runtime.chip();
  const bool multiplies = reduction == comm::Reduction::kProduct;
  const auto takes = [&](const comm::DataType& candidate) {
    const DType dtype = candidate.reduced_as;
    if (dtype == DType::kBFloat16) return !multiplies && chip.line == ProductLine::kA2;
    return dtype != DType::kUndefined && !(multiplies && dtype == DType::kInt16);
  };
  if (takes(comm::kDataTypes[type])) return reduction;
  std::string names;
  for (const comm::DataType& candidate : comm::kDataTypes) {
    if (takes(candidate)) names += fmt::format("{}{}", names.empty() ? "" : ", ", candidate.name);
  }
  fail(Status::kNotSupported, "dataType is {}; on {}, {} takes {}", comm::kDataTypes[type].name,
       chip.name, multiplies ? "PROD" : "a reduction", names);
}

// One call's communicator.
class Caller {
 public:
  Caller(HcclComm handle, aclrtStream stream)
      : communicator_(communicator_of(handle)), stream_(stream) {}

  [[nodiscard]] comm::CallBuilder builder() const {
    return {communicator_->rank(), communicator_->size()};
  }
  [[nodiscard]] size_t own_rank() const { return static_cast<size_t>(communicator_->rank()); }
  [[nodiscard]] size_t size() const { return static_cast<size_t>(communicator_->size()); }

  [[nodiscard]] int32_t rank(uint32_t value, std::string_view name) const {
    if (value >= size()) {
      fail(Status::kInvalidParam, "{} is {}; the communicator's ranks are 0 to {}", name, value,
           size() - 1);
    }
    return static_cast<int32_t>(value);
  }

  [[nodiscard]] std::vector<uint64_t> array(const void* values, const char* name,
                                            size_t rows = 1) const {
    require_pointer(Status::kNullArgument, values, name, "a uint64_t for each rank");
    if (!communicator_->device().backend().locate(values).on_host()) {
      fail(Status::kInvalidParam, "{} is {}, which is device memory; it must be on the host", name,
           values);
    }
    std::vector<uint64_t> copy(rows * size());
    std::memcpy(copy.data(), values, copy.size() * sizeof(uint64_t));
    return copy;
  }

  void submit(comm::Call call) const { submit_call(communicator_, stream_, std::move(call)); }

  void submit(const comm::Signature& signature, const void* input, const void* output) const {
    submit(builder().uniform(signature, {"sendBuf", input}, {"recvBuf", output}));
  }

  void submit(const comm::Signature& signature, const void* input, const comm::Layout& sent,
              const void* output, const comm::Layout& received) const {
    submit(builder().ragged(signature, {"sendBuf", input}, sent, {"recvBuf", output}, received));
  }

 private:
  SharedCommunicator communicator_;
  aclrtStream stream_;
};

comm::Signature moving(Operation operation, uint64_t count, uint8_t type, int32_t root = -1) {
  return {count, root, operation, type};
}

comm::Signature reducing(Operation operation, uint64_t count, const HcclDataType& data_type,
                         const HcclReduceOp& op, int32_t root = -1) {
  const uint8_t type = checked_type(data_type);
  return {count, root, operation, type, checked_reduction(op, type)};
}

comm::Call item_call(const Caller& caller, const HcclSendRecvItem& item, uint32_t index) {
  const auto name = [&](const char* member) {
    return fmt::format("sendRecvInfo[{}].{}", index, member);
  };
  require_enumerator(number_of(item.sendRecvType), HCCL_RECV, name("sendRecvType").c_str(),
                     "HcclSendRecvType");
  const bool sends = item.sendRecvType == HCCL_SEND;
  return comm::pairwise_call(moving(sends ? Operation::kSend : Operation::kReceive, item.count,
                                    checked_type(item.dataType, name("dataType")),
                                    caller.rank(item.remoteRank, name("remoteRank"))),
                             {"buf", item.buf});
}

}  // namespace

HcclResult HcclAllReduce(void* sendBuf, void* recvBuf, uint64_t count, HcclDataType dataType,
                         HcclReduceOp op, HcclComm comm, aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    const Caller caller(comm, stream);
    caller.submit(reducing(Operation::kAllReduce, count, dataType, op), sendBuf, recvBuf);
  });
}

HcclResult HcclReduce(void* sendBuf, void* recvBuf, uint64_t count, HcclDataType dataType,
                      HcclReduceOp op, uint32_t root, HcclComm comm, aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    const Caller caller(comm, stream);
    caller.submit(reducing(Operation::kReduce, count, dataType, op, caller.rank(root, "root")),
                  sendBuf, recvBuf);
  });
}

HcclResult HcclReduceScatter(void* sendBuf, void* recvBuf, uint64_t recvCount,
                             HcclDataType dataType, HcclReduceOp op, HcclComm comm,
                             aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    const Caller caller(comm, stream);
    caller.submit(reducing(Operation::kReduceScatter, recvCount, dataType, op), sendBuf, recvBuf);
  });
}

HcclResult HcclReduceScatterV(void* sendBuf, const void* sendCounts, const void* sendDispls,
                              void* recvBuf, uint64_t recvCount, HcclDataType dataType,
                              HcclReduceOp op, HcclComm comm, aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    const Caller caller(comm, stream);
    caller.submit(reducing(Operation::kReduceScatterV, 0, dataType, op), sendBuf,
                  {caller.array(sendCounts, "sendCounts"), caller.array(sendDispls, "sendDispls")},
                  recvBuf, caller.builder().shared(recvCount));
  });
}

HcclResult HcclBroadcast(void* buf, uint64_t count, HcclDataType dataType, uint32_t root,
                         HcclComm comm, aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    const Caller caller(comm, stream);
    caller.submit(caller.builder().uniform(
        moving(Operation::kBroadcast, count, checked_type(dataType), caller.rank(root, "root")),
        {"buf", buf}, {"buf", buf}));
  });
}

HcclResult HcclScatter(void* sendBuf, void* recvBuf, uint64_t recvCount, HcclDataType dataType,
                       uint32_t root, HcclComm comm, aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    const Caller caller(comm, stream);
    caller.submit(
        moving(Operation::kScatter, recvCount, checked_type(dataType), caller.rank(root, "root")),
        sendBuf, recvBuf);
  });
}

HcclResult HcclAllGather(void* sendBuf, void* recvBuf, uint64_t sendCount, HcclDataType dataType,
                         HcclComm comm, aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    const Caller caller(comm, stream);
    caller.submit(moving(Operation::kAllGather, sendCount, checked_type(dataType)), sendBuf,
                  recvBuf);
  });
}

HcclResult HcclAllGatherV(void* sendBuf, uint64_t sendCount, void* recvBuf, const void* recvCounts,
                          const void* recvDispls, HcclDataType dataType, HcclComm comm,
                          aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    const Caller caller(comm, stream);
    caller.submit(moving(Operation::kAllGatherV, 0, checked_type(dataType)), sendBuf,
                  caller.builder().shared(sendCount), recvBuf,
                  {caller.array(recvCounts, "recvCounts"), caller.array(recvDispls, "recvDispls")});
  });
}

HcclResult HcclBarrier(HcclComm comm, aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    Caller(comm, stream).submit(moving(Operation::kBarrier, 0, 0), nullptr, nullptr);
  });
}

HcclResult HcclAlltoAll(const void* sendBuf, uint64_t sendCount, HcclDataType sendType,
                        const void* recvBuf, uint64_t recvCount, HcclDataType recvType,
                        HcclComm comm, aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    const Caller caller(comm, stream);
    if (sendCount != recvCount) {
      fail(Status::kInvalidParam, "sendCount is {} and recvCount is {}; they must be the same",
           sendCount, recvCount);
    }
    caller.submit(moving(Operation::kAllToAll, sendCount, checked_types(sendType, recvType)),
                  sendBuf, recvBuf);
  });
}

HcclResult HcclAlltoAllV(const void* sendBuf, const void* sendCounts, const void* sendDispls,
                         HcclDataType sendType, const void* recvBuf, const void* recvCounts,
                         const void* recvDispls, HcclDataType recvType, HcclComm comm,
                         aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    const Caller caller(comm, stream);
    caller.submit(moving(Operation::kAllToAllV, 0, checked_types(sendType, recvType)), sendBuf,
                  {caller.array(sendCounts, "sendCounts"), caller.array(sendDispls, "sendDispls")},
                  recvBuf,
                  {caller.array(recvCounts, "recvCounts"), caller.array(recvDispls, "recvDispls")});
  });
}

HcclResult HcclAlltoAllVC(const void* sendBuf, const void* sendCountMatrix, HcclDataType sendType,
                          const void* recvBuf, HcclDataType recvType, HcclComm comm,
                          aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    const Caller caller(comm, stream);
    const size_t size = caller.size();
    const std::vector<uint64_t> matrix = caller.array(sendCountMatrix, "sendCountMatrix", size);
    std::vector<uint64_t> row(size);
    std::vector<uint64_t> column(size);
    for (size_t peer = 0; peer < size; ++peer) {
      row[peer] = matrix[caller.own_rank() * size + peer];
      column[peer] = matrix[peer * size + caller.own_rank()];
    }
    caller.submit(moving(Operation::kAllToAllVC, 0, checked_types(sendType, recvType)), sendBuf,
                  comm::Layout::packed(row), recvBuf, comm::Layout::packed(column));
  });
}

HcclResult HcclSend(void* sendBuf, uint64_t count, HcclDataType dataType, uint32_t destRank,
                    HcclComm comm, aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    const Caller caller(comm, stream);
    caller.submit(comm::pairwise_call(
        moving(Operation::kSend, count, checked_type(dataType), caller.rank(destRank, "destRank")),
        {"sendBuf", sendBuf}));
  });
}

HcclResult HcclRecv(void* recvBuf, uint64_t count, HcclDataType dataType, uint32_t srcRank,
                    HcclComm comm, aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    const Caller caller(comm, stream);
    caller.submit(comm::pairwise_call(
        moving(Operation::kReceive, count, checked_type(dataType), caller.rank(srcRank, "srcRank")),
        {"recvBuf", recvBuf}));
  });
}

HcclResult HcclBatchSendRecv(HcclSendRecvItem* sendRecvInfo, uint32_t itemNum, HcclComm comm,
                             aclrtStream stream) {
  return guard_hccl(__func__, [&] {
    const Caller caller(comm, stream);
    if (itemNum < 1 || itemNum > kMaxBatchItems)
      fail(Status::kInvalidParam, "itemNum is {}; it must be from 1 to {}", itemNum,
           kMaxBatchItems);
    require_pointer(Status::kNullArgument, sendRecvInfo, "sendRecvInfo", "itemNum items");
    comm::Call batch = item_call(caller, sendRecvInfo[0], 0);
    for (uint32_t i = 1; i < itemNum; ++i)
      comm::append_to_batch(batch, item_call(caller, sendRecvInfo[i], i));
    caller.submit(std::move(batch));
  });
}

HcclResult HcclGroupStart() { return guard_hccl(__func__, start_group); }

HcclResult HcclGroupEnd() { return guard_hccl(__func__, end_group); }

#include "comm/calls.h"

#include <algorithm>
#include <utility>

#include "core/error.h"

namespace foothill::comm {
namespace {

constexpr uint64_t kMaxBufferSize = uint64_t{1} << 40;

uint64_t clamped_sum(uint64_t a, uint64_t b) { return a + std::min(b, UINT64_MAX - a); }

Part add_part(Call& call, size_t index, int peer, uint64_t count, uint64_t displacement) {
  const uint8_t type = call.signature.type;
  if (count == 0) return {peer, index, 0, 0, type};
  Buffer& buffer = call.buffers[index];
  const size_t element = kDataTypes[type].size;
  const uint64_t end = clamped_sum(displacement, count);
  if (end > kMaxBufferSize / element) {
    fail(Status::kInvalidParam,
         "{} has a count of {} at a displacement of {}, in {}; it must end within 2^40 bytes",
         buffer.name, count, displacement, kDataTypes[type].name);
  }
  buffer.size = std::max(buffer.size, end * element);
  return {peer, index, displacement * element, count, type};
}

std::vector<Part> add_parts(Call& call, size_t index, const Layout& layout) {
  std::vector<Part> parts;
  parts.reserve(layout.counts.size());
  for (int peer = 0; peer < std::ssize(layout.counts); ++peer)
    parts.push_back(add_part(call, index, peer, layout.counts[peer], layout.displacements[peer]));
  return parts;
}

Buffer buffer_of(Argument argument, bool is_written) {
  return {argument.name, static_cast<std::byte*>(const_cast<void*>(argument.address)), 0,
          is_written};
}

// In place, what this rank keeps stays where it is, and no other part meets the output too early.
bool overlaps_harmfully(const Call& call, int rank) {
  const Buffer& input = call.buffers[0];
  const Buffer& output = call.buffers[1];
  const auto start = [&](const Part& part) {
    return reinterpret_cast<uintptr_t>(call.buffers[part.buffer].address) + part.offset;
  };
  const auto from = reinterpret_cast<uintptr_t>(input.address);
  const auto to = reinterpret_cast<uintptr_t>(output.address);
  if (input.size == 0 || output.size == 0 || from >= to + output.size || to >= from + input.size)
    return false;
  const Operation operation = call.signature.operation;
  return is_ragged(operation) || operation == Operation::kAllToAll ||
         start(call.sends[rank]) != start(call.receives[rank]);
}

void require_apart(const Call& call) {
  std::vector<Part> parts = call.receives;
  std::erase_if(parts, [](const Part& part) { return part.count == 0; });
  std::ranges::sort(parts, {}, &Part::offset);
  const auto first = std::ranges::adjacent_find(
      parts, [](const Part& a, const Part& b) { return a.offset + a.size() > b.offset; });
  if (first == parts.end()) return;
  const size_t element = kDataTypes[first->type].size;
  fail(
      Status::kInvalidParam,
      "recvDispls puts the {} elements from rank {} at {}, and those from rank {} at {}; the parts "
      "may not overlap",
      first->count, first->peer, first->offset / element, first[1].peer, first[1].offset / element);
}

}  // namespace

Layout Layout::packed(std::vector<uint64_t> counts) {
  std::vector<uint64_t> displacements(counts.size());
  for (size_t i = 1; i < counts.size(); ++i)
    displacements[i] = clamped_sum(displacements[i - 1], counts[i - 1]);
  return {std::move(counts), std::move(displacements)};
}

Layout CallBuilder::shared(uint64_t count) const {
  return {std::vector<uint64_t>(size_, count), std::vector<uint64_t>(size_)};
}

Layout CallBuilder::in_turn(uint64_t count) const {
  return Layout::packed(std::vector<uint64_t>(size_, count));
}

Layout CallBuilder::only_for(int rank, uint64_t count) const {
  Layout layout = shared(0);
  layout.counts[rank] = count;
  return layout;
}

Layout CallBuilder::sliced(uint64_t count) const {
  std::vector<uint64_t> counts(size_, count / size_);
  for (uint64_t rank = 0; rank < count % size_; ++rank) ++counts[rank];
  return Layout::packed(std::move(counts));
}

Call CallBuilder::uniform(const Signature& signature, Argument input, Argument output) const {
  const uint64_t count = signature.count;
  const int root = signature.root;
  const bool is_root = rank_ == root;
  const auto with = [&](const Layout& sent, const Layout& received) {
    return ragged(signature, input, sent, output, received);
  };
  switch (signature.operation) {
    case Operation::kAllReduce: {
      // Slices share out the work, but take a second round.
      constexpr uint64_t kMostBytesUnsliced = 256 << 10;
      const uint64_t most = kMostBytesUnsliced / kDataTypes[signature.type].size / size_;
      if (count <= most) return with(shared(count), shared(count));
      const Layout slices = sliced(count);
      Layout own = shared(slices.counts[rank_]);
      std::ranges::fill(own.displacements, slices.displacements[rank_]);
      Call call = with(slices, own);
      call.slices = add_parts(call, 1, slices);
      call.buffers[0].is_under_output = overlaps_harmfully(call, rank_);
      return call;
    }
    case Operation::kReduce:
      return with(only_for(root, count), shared(is_root ? count : 0));
    case Operation::kReduceScatter:
      return with(in_turn(count), shared(count));
    case Operation::kBroadcast: {
      Layout sent = shared(is_root ? count : 0);
      sent.counts[rank_] = 0;
      return with(sent, only_for(root, is_root ? 0 : count));
    }
    case Operation::kScatter:
      return with(in_turn(is_root ? count : 0), only_for(root, count));
    case Operation::kAllGather:
      return with(shared(count), in_turn(count));
    default:
      return with(in_turn(count), in_turn(count));
  }
}

Call CallBuilder::ragged(const Signature& signature, Argument input, const Layout& sent,
                         Argument output, const Layout& received) const {
  Call call = {signature, {buffer_of(input, false), buffer_of(output, true)}};
  call.sends = add_parts(call, 0, sent);
  call.receives = add_parts(call, 1, received);
  if (sent.counts[rank_] != received.counts[rank_]) {
    fail(Status::kInvalidParam,
         "rank {} sends {} elements to itself, but expects {}; its own entries of the counts must "
         "agree",
         rank_, sent.counts[rank_], received.counts[rank_]);
  }
  if (is_ragged(signature.operation) && !reduces(signature.operation)) require_apart(call);
  call.buffers[0].is_under_output = overlaps_harmfully(call, rank_);
  return call;
}

Call pairwise_call(const Signature& signature, Argument buffer) {
  const bool receives = signature.operation == Operation::kReceive;
  Call call = {signature, {buffer_of(buffer, receives)}};
  const Part part = add_part(call, 0, signature.root, signature.count, 0);
  (receives ? call.receives : call.sends).push_back(part);
  return call;
}

void append_to_batch(Call& batch, const Call& more) {
  const auto append = [&](std::vector<Part>& to, const std::vector<Part>& from) {
    for (Part part : from) {
      part.buffer += batch.buffers.size();
      to.push_back(part);
    }
  };
  append(batch.sends, more.sends);
  append(batch.receives, more.receives);
  batch.buffers.insert(batch.buffers.end(), more.buffers.begin(), more.buffers.end());
  batch.signature.operation = batch.receives.empty() ? Operation::kSend
                              : batch.sends.empty()  ? Operation::kReceive
                                                     : Operation::kBatch;
}

void check_own_pairs(const Call& call, int rank) {
  const auto own = [&](const std::vector<Part>& parts) {
    std::vector<std::pair<uint64_t, uint8_t>> found;
    for (const Part& part : parts) {
      if (part.peer == rank) found.emplace_back(part.count, part.type);
    }
    return found;
  };
  if (own(call.sends) == own(call.receives)) return;
  fail(Status::kInvalidParam,
       "rank {} names itself in {}; it may only in a batch or a group, with a receive of the same "
       "count and dtype for each send",
       rank, call.text());
}

}  // namespace foothill::comm

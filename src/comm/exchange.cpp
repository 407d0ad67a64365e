#include "comm/exchange.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "comm/skipping.h"

namespace foothill::comm {
namespace {

// A reduction receives this much from each rank at a time, so that it is combined from the cache.
size_t piece_size(int ranks) {
  constexpr size_t kLeast = 64 << 10;
  constexpr size_t kForAllRanks = 2 << 20;
  return std::max(kLeast, kForAllRanks / std::bit_ceil(static_cast<size_t>(ranks)));
}

uint64_t tag_of(auto lane, uint8_t type, size_t size) {
  return static_cast<uint64_t>(lane) << 56 | uint64_t{type} << 48 | size;
}

}  // namespace

void Exchange::perform(const Call& call) {
  const Operation operation = call.signature.operation;
  number_ = watch_.begin(call);
  buffers_.emplace(backend_, call);
  DryRun* dry_run = backend_.dry_run();
  sends_guess_ = receives_guess_ = dry_run != nullptr && sends_guess(call, *dry_run);
  offer(call);
  // Only two ranks see that their counts differ, and the rest must not go on as if all were well.
  if (is_ragged(operation)) {
    agree();
    for_each_peer([&](int peer) {
      receive(peer, Lane::kConsent, 0, &consent_[peer], 1);
      send(peer, Lane::kConsent, 0, &consent_[rank_], 1);
    });
    await(posted());
  }
  reduces(operation) ? reduce(call) : move(call);
  await(posted());
  buffers_->write_back();
  if (dry_run != nullptr) note_outputs(call, receives_guess_, *dry_run);
  buffers_.reset();
}

void Exchange::stop() {
  transport_->close();
  posted_.clear();
  offers_.clear();
  buffers_.reset();
}

void Exchange::send(int peer, Lane lane, uint8_t type, const void* data, size_t size) {
  if (size == 0) return;
  Posted& posted = posted_.emplace_back(Posted{nullptr, peer});
  try {
    posted.request = transport_->send(peer, tag_of(lane, type, size), data, size);
  } catch (const std::exception& error) {
    watch_.lose(peer, error.what());
  }
}

void Exchange::receive(int peer, Lane lane, uint8_t type, void* data, size_t size) {
  if (size == 0) return;
  Posted& posted = posted_.emplace_back(Posted{nullptr, peer});
  try {
    posted.request = transport_->receive(peer, tag_of(lane, type, size), data, size);
  } catch (const std::exception& error) {
    watch_.lose(peer, error.what());
  }
}

void Exchange::await(size_t count) {
  for (; ended_ < count; ++ended_) {
    watch_.await(*posted_.front().request, posted_.front().peer);
    posted_.pop_front();
  }
}

// The data is posted before the answers are in, so a call takes no round trip for them.
void Exchange::offer(const Call& call) {
  const auto post = [&](int peer, const Signature& signature, Lane own, Lane other) {
    Offer& offer = offers_.emplace_back(Offer{peer, {signature, call}});
    offer.own.has_guess = sends_guess_ ? 1 : 0;
    if (own == Lane::kCollective) {
      offer.own.sent = call.sends[peer].count;
      offer.own.received = call.receives[peer].count;
    }
    receive(peer, other, 0, &offer.other, sizeof(Header));
    send(peer, own, 0, &offer.own, sizeof(Header));
  };
  if (!is_pairwise(call.signature.operation)) {
    for_each_peer(
        [&](int peer) { post(peer, call.signature, Lane::kCollective, Lane::kCollective); });
  } else {
    for (const Part& part : call.sends) {
      if (part.peer == rank_) continue;
      post(part.peer, Call::signature_of(part, Operation::kSend), Lane::kSend, Lane::kReceive);
    }
    for (const Part& part : call.receives) {
      if (part.peer == rank_) continue;
      post(part.peer, Call::signature_of(part, Operation::kReceive), Lane::kReceive, Lane::kSend);
    }
  }
}

// The offers' requests are the first of the call, two for each.
void Exchange::agree() {
  for (; !offers_.empty(); offers_.pop_front()) {
    await(ended_ + 2);
    const auto& [peer, own, other] = offers_.front();
    if (const auto message = disagreement(watch_.roster(), own, peer, other, number_))
      throw Error(Status::kRanksDiffer, *message);
    receives_guess_ = receives_guess_ || other.has_guess != 0;
  }
  watch_.all_have_come();
}

void Exchange::move(const Call& call) {
  const HostBuffers& buffers = *buffers_;
  const Lane lane = is_pairwise(call.signature.operation) ? Lane::kPair : Lane::kData;
  for (const Part& part : call.receives) {
    if (part.peer != rank_) receive(part.peer, lane, part.type, buffers[part], part.moved());
  }
  for (const Part& part : call.sends) {
    if (part.peer != rank_) send(part.peer, lane, part.type, buffers[part], part.moved());
  }
  agree();
  auto target = call.receives.begin();
  for (const Part& part : call.sends) {
    if (part.peer != rank_) continue;
    target = std::ranges::find(target, call.receives.end(), rank_, &Part::peer);
    std::byte* to = buffers[*target++];
    if (part.moved() > 0 && to != buffers[part]) std::memmove(to, buffers[part], part.moved());
  }
}

// One piece is combined while the next is on its way.
void Exchange::reduce(const Call& call) {
  const HostBuffers& buffers = *buffers_;
  const uint8_t type = call.signature.type;
  const Part& result = call.receives[rank_];
  const size_t piece = piece_size(size_);
  const auto size_at = [&](const Part& part, size_t offset) {
    return std::min(piece, part.moved() - std::min(part.moved(), offset));
  };
  const size_t stride = size_at(result, 0);
  scratch_.resize(std::max(scratch_.size(), (result.moved() > piece ? 2 : 1) * stride * size_));
  const auto scratch_for = [&](int peer, size_t offset) {
    return scratch_.data() + (offset / piece % 2 * size_ + peer) * stride;
  };
  const auto post = [&](size_t offset) {
    for_each_peer([&](int peer) {
      if (const size_t size = size_at(result, offset))
        receive(peer, Lane::kData, type, scratch_for(peer, offset), size);
      if (const size_t size = size_at(call.sends[peer], offset))
        send(peer, Lane::kData, type, buffers[call.sends[peer]] + offset, size);
    });
  };
  const auto hand_round = [&](size_t offset) {
    for_each_peer([&](int peer) {
      if (const size_t size = size_at(call.slices[peer], offset))
        receive(peer, Lane::kSlices, type, buffers[call.slices[peer]] + offset, size);
      if (const size_t size = size_at(result, offset))
        send(peer, Lane::kSlices, type, buffers[result] + offset, size);
    });
  };

  const size_t longest = std::ranges::max(call.sends, {}, &Part::moved).moved();
  std::vector<std::byte*> inputs(size_);
  post(0);
  agree();
  for (size_t offset = 0, awaited = posted(); offset < longest; offset += piece) {
    post(offset + piece);
    // The sends too, since the result may lie where they read.
    await(std::exchange(awaited, posted()));
    if (const size_t size = size_at(result, offset)) {
      for_each_peer([&](int peer) { inputs[peer] = scratch_for(peer, offset); });
      inputs[rank_] = buffers[call.sends[rank_]] + offset;
      combine(call.signature, inputs, buffers[result] + offset, size);
    }
    if (!call.slices.empty()) hand_round(offset);
  }
}

// The running result is kept over another rank's input, since the output may be this rank's own.
void Exchange::combine(const Signature& signature, std::span<std::byte* const> inputs,
                       std::byte* output, size_t size) const {
  if (size_ == 1) {
    std::memmove(output, inputs[0], size);
    return;
  }
  constexpr MapFunction kFunctions[] = {MapFunction::kAdd, MapFunction::kMultiply,
                                        MapFunction::kMaximum, MapFunction::kMinimum};
  const DType dtype = kDataTypes[signature.type].reduced_as;
  MapStep step;
  step.function = kFunctions[static_cast<size_t>(signature.reduction)];
  step.compute = dtype;
  step.constant = {};
  if (step.function == MapFunction::kAdd)
    step.parameters.push_back(Scalar::of(int64_t{1}).cast(parameter_dtype(dtype)));
  step.count = static_cast<int64_t>(size) / size_of(dtype);
  step.shape.push_back(step.count);
  step.output = {0, dtype, 0, {}};
  step.output.strides.push_back(size_of(dtype));
  for (const SlotId slot : {1, 2}) (step.inputs.append() = step.output).slot = slot;

  std::byte* running = inputs[rank_ == 0 ? 1 : 0];
  for (int rank = 1; rank < size_; ++rank) {
    const std::array<std::byte*, 3> addresses = {rank + 1 == size_ ? output : running,
                                                 rank == 1 ? inputs[0] : running, inputs[rank]};
    run_(step, addresses);
  }
}

}  // namespace foothill::comm

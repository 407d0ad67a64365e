// Performs calls. Every rank sends straight to every other, so each collective is the same few
// steps, and a reduction can combine the ranks' elements in the order of the ranks.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "comm/agreement.h"
#include "comm/host_buffers.h"
#include "comm/transport.h"
#include "comm/watch.h"
#include "plan/plan.h"

namespace foothill::comm {

// Runs a step over host memory, on the calling thread.
using RunOnHost = void (*)(const MapStep& step, Addresses addresses);

class Exchange {
 public:
  Exchange(std::unique_ptr<Transport> transport, Watch& watch, Backend& backend, RunOnHost run)
      : transport_(std::move(transport)),
        watch_(watch),
        rank_(watch.roster().rank),
        size_(watch.roster().size()),
        backend_(backend),
        run_(run),
        consent_(size_) {}

  void perform(const Call& call);
  // After `perform` has failed. Its memory is no longer touched then, and nothing more can be done.
  void stop();

 private:
  // With the size and the dtype, it makes a tag. Bytes thus never meet a buffer of another size.
  enum class Lane : uint8_t { kCollective, kSend, kReceive, kConsent, kData, kSlices, kPair };

  struct Posted {
    std::unique_ptr<Request> request;
    int peer;
  };

  struct Offer {
    int peer;
    Header own;
    Header other = {};
  };

  void send(int peer, Lane lane, uint8_t type, const void* data, size_t size);
  void receive(int peer, Lane lane, uint8_t type, void* data, size_t size);
  [[nodiscard]] size_t posted() const { return ended_ + posted_.size(); }
  // Waits until that many requests have ended, in the order of their posting.
  void await(size_t count);
  // Calls visit(peer) for the other ranks, in an order that spreads the load.
  template <class Visit>
  void for_each_peer(Visit visit) const {
    for (int step = 1; step < size_; ++step) visit((rank_ + step) % size_);
  }

  void offer(const Call& call);
  void agree();
  void move(const Call& call);
  void reduce(const Call& call);
  void combine(const Signature& signature, std::span<std::byte* const> inputs, std::byte* output,
               size_t size) const;

  std::unique_ptr<Transport> transport_;
  Watch& watch_;
  int rank_;
  int size_;
  Backend& backend_;
  RunOnHost run_;
  std::vector<std::byte> consent_;  // a byte from each rank, which says nothing but that
  std::vector<std::byte> scratch_;

  // Of the call in progress. The transport may touch them until it is closed.
  std::optional<HostBuffers> buffers_;
  std::deque<Offer> offers_;
  std::deque<Posted> posted_;
  bool sends_guess_ = false;  // in a dry run
  bool receives_guess_ = false;
  size_t ended_ = 0;
  uint64_t number_ = 0;  // among the collectives
};

}  // namespace foothill::comm

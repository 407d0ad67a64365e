#include "api/hccl_submission.h"

#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "comm/calls.h"
#include "comm/skipping.h"
#include "core/per_thread.h"
#include "observe/source_lines.h"
#include "runtime/event.h"
#include "runtime/work.h"

namespace foothill::api {
namespace {

constexpr size_t kMaxGroupedCalls = 1 << 16;

struct Submission {
  SharedCommunicator communicator;
  Stream* stream;
  const void* handle;  // the stream's
  comm::Call call;
  Site site;
  std::map<const void*, Stream*> other_streams = {};  // of a group's batch, by their handles
};

struct Group {
  int64_t depth = 0;
  size_t calls = 0;
  std::vector<Submission> submissions;
  // The batch that a communicator's next send or receive joins.
  std::map<const void*, size_t> batches;
};

// Each is sent with its calls, so that any rank can name both sides of a mismatch.
const std::string* place_of(const Site& site) {
  struct Places {
    std::mutex mutex;
    observe::SourceLines lines;
    std::map<Site, std::string> known;
  };
  static auto* places = new Places;
  const NoCancellation no_cancellation;
  const std::lock_guard lock(places->mutex);
  auto found = places->known.find(site);
  if (found == places->known.end())
    found = places->known.emplace(site, places->lines.summary_of(site)).first;
  return &found->second;
}

void add_touch(Description& work, size_t use, const comm::Part& part, bool writes) {
  const MemoryUse& buffer = work.uses[use];
  work.is_skipped = work.is_skipped || (part.count > 0 && part.is_skipped);
  if (part.count == 0 || buffer.location.kind == Location::Kind::kHost) return;
  const Region region(reinterpret_cast<uintptr_t>(buffer.address) + part.offset,
                      static_cast<int64_t>(part.size()));
  // Many ranks are often sent the same bytes.
  if (work.touches.empty() || work.touches.back().region != region ||
      work.touches.back().writes != writes) {
    work.touches.push_back({use, region, writes, true});
  }
}

SharedDescription describe_call(const comm::Call& call, const Backend& backend, const Site& site) {
  auto work = std::make_shared<Description>(Description{site});
  work->is_collective = true;
  for (const comm::Buffer& buffer : call.buffers) {
    const Access access = buffer.is_written ? Access::kWrite : Access::kRead;
    const int32_t member = call.buffers.size() > 1 && is_pairwise(call.signature.operation)
                               ? static_cast<int32_t>(work->uses.size())
                               : Slot::kNotInList;
    work->uses.push_back({{buffer.name, access, member, 0, static_cast<int64_t>(buffer.size)}});
    work->place(work->uses.size() - 1, backend, buffer.address);
  }
  for (const comm::Part& part : call.sends) add_touch(*work, part.buffer, part, false);
  for (const comm::Part& part : call.outputs()) add_touch(*work, part.buffer, part, true);
  return work;
}

void check_buffer(const comm::Buffer& buffer, const Device& device) {
  if (buffer.size == 0) return;
  const void* address = buffer.address;
  require_pointer(Status::kNullArgument, address, buffer.name, "device memory");
  const Location location = device.backend().locate(address);
  if (location.kind == Location::Kind::kUnallocated) {
    fail(Status::kInvalidParam,
         "{} is {}, which is in no live allocation: that device memory was freed, or never "
         "allocated",
         buffer.name, address);
  }
  if (location.on_host()) {
    fail(Status::kInvalidParam, "{} is {}, which is host memory; it must come from aclrtMalloc",
         buffer.name, address);
  }
  if (!device.reaches(location.owner)) {
    fail(Status::kInvalidParam, "{} is on device {}; it must be on the communicator's, device {}",
         buffer.name, location.owner, device.id());
  }
  if (buffer.size > location.after) {
    fail(Status::kInvalidParam,
         "{} needs {} bytes for these counts, but has only {} left in its allocation of {} bytes",
         buffer.name, buffer.size, location.after, location.before + location.after);
  }
}

// A group's buffers are checked twice, since they may be freed before its end.
void check_submission(const Submission& submission) {
  const comm::Communicator& communicator = *submission.communicator;
  if (const std::optional<Error> failure = communicator.failure()) throw Error(*failure);
  for (const comm::Buffer& buffer : submission.call.buffers)
    check_buffer(buffer, communicator.device());
}

void order(StreamUse first, StreamUse second) {
  Event event(first.stream.device(), {.ordering = true, .timing = false, .resetting = false});
  event.record(first);
  event.hold(second);
}

void queue_submission(Submission submission) {
  comm::Call& call = submission.call;
  call.place = place_of(submission.site);
  Backend& backend = submission.communicator->device().backend();
  if (const DryRun* dry_run = backend.dry_run()) comm::skip_large_parts(call, dry_run->limit());
  Collective collective = {submission.communicator, nullptr, {}, nullptr};
  for (const comm::Buffer& buffer : call.buffers) {
    if (buffer.size > 0) collective.ranges.emplace_back(buffer.address, buffer.size);
  }
  if (Observers::any()) collective.description = describe_call(call, backend, submission.site);
  collective.call = std::make_shared<const comm::Call>(std::move(call));
  const StreamUse own = {*submission.stream, submission.handle};
  for (const auto& [handle, other] : submission.other_streams) order({*other, handle}, own);
  submit(own, std::move(collective));
  for (const auto& [handle, other] : submission.other_streams) order(own, {*other, handle});
}

void check_pairs(const Submission& submission) {
  if (is_pairwise(submission.call.signature.operation))
    comm::check_own_pairs(submission.call, submission.communicator->rank());
}

void add_to_group(Group& group, Submission submission) {
  if (group.calls == kMaxGroupedCalls) {
    fail(Status::kInvalidParam, "the group has {} calls, which is the limit; call HcclGroupEnd",
         kMaxGroupedCalls);
  }
  ++group.calls;
  if (is_pairwise(submission.call.signature.operation)) {
    const void* key = submission.communicator.get();
    if (const auto found = group.batches.find(key); found != group.batches.end()) {
      Submission& batch = group.submissions[found->second];
      if (submission.handle != batch.handle)
        batch.other_streams.emplace(submission.handle, submission.stream);
      return comm::append_to_batch(batch.call, submission.call);
    }
    group.submissions.push_back(std::move(submission));
    group.batches[key] = group.submissions.size() - 1;
  } else {
    group.submissions.push_back(std::move(submission));
  }
}

}  // namespace

void submit_call(const SharedCommunicator& communicator, aclrtStream stream, comm::Call call) {
  const Device& device = communicator->device();
  const StreamUse use = stream != nullptr ? created_stream(stream) : stream_for_waiting(nullptr);
  if (&use.stream.device() != &device) {
    fail(Status::kInvalidStream,
         "stream is on device {}; it must be on the communicator's, device {}",
         use.stream.device().id(), device.id());
  }
  Submission submission = {communicator, &use.stream, use.handle, std::move(call), Site::here()};
  if (Observers::any()) {
    announce<&Observer::requested>(
        *describe_call(submission.call, device.backend(), submission.site), use.stream.id());
  }
  check_submission(submission);
  if (Group& group = PerThread<Group>::get(); group.depth > 0)
    return add_to_group(group, std::move(submission));
  check_pairs(submission);
  queue_submission(std::move(submission));
}

void start_group() { ++PerThread<Group>::get().depth; }

void end_group() {
  Group& open = PerThread<Group>::get();
  if (open.depth == 0)
    fail(Status::kInvalidParam, "this thread has no group; call HcclGroupStart on it first");
  if (--open.depth > 0) return;
  Group group = std::exchange(open, {});
  for (const Submission& submission : group.submissions) {
    check_submission(submission);
    check_pairs(submission);
  }
  for (Submission& submission : group.submissions) queue_submission(std::move(submission));
}

}  // namespace foothill::api

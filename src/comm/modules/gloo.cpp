// The transport on Gloo's TCP pairs. It uses none of Gloo's collectives: nothing can interrupt
// those, and they miss a peer that dies in the middle of a message.
#include <gloo/transport/context.h>
#include <gloo/transport/tcp/device.h>
#include <pthread.h>
#include <sched.h>

#include "comm/transport.h"

namespace foothill::comm {
namespace {

// Any timeout of Gloo's own ruins the connections, so the caller keeps the time.
constexpr std::chrono::milliseconds kForEver = std::chrono::years(100);

class GlooRequest final : public Request {
 public:
  GlooRequest(gloo::transport::Context& context, void* data, size_t size, bool sends)
      : buffer_(context.createUnboundBuffer(data, size)), sends_(sends) {}

  void post(int peer, uint64_t tag) {
    sends_ ? buffer_->send(peer, tag) : buffer_->recv(peer, tag);
  }
  bool wait() override {
    return sends_ ? buffer_->waitSend(kForEver) : buffer_->waitRecv(kForEver);
  }
  void interrupt() override { sends_ ? buffer_->abortWaitSend() : buffer_->abortWaitRecv(); }

 private:
  std::unique_ptr<gloo::transport::UnboundBuffer> buffer_;
  bool sends_;
};

// Gloo's thread spins while another holds a pair's lock. If it could preempt that one on waking, it
// would spin for a whole time slice. It inherits this policy, under which it cannot.
std::shared_ptr<gloo::transport::Device> create_device(const std::string& host) {
  const sched_param parameters = {};
  if (sched_getscheduler(0) == SCHED_OTHER) sched_setscheduler(0, SCHED_BATCH, &parameters);
  return gloo::transport::tcp::CreateDevice(host.c_str());
}

class GlooTransport final : public Transport {
 public:
  explicit GlooTransport(const TransportOptions& options)
      : device_(create_device(options.host)),
        context_(device_->createContext(options.rank, options.size)) {
    context_->setTimeout(options.connect_timeout);
  }

  std::vector<char> address_for(int peer) override {
    return context_->createPair(peer)->address().bytes();
  }
  void connect(int peer, const std::vector<char>& address) override {
    context_->getPair(peer)->connect(address);
  }

  std::unique_ptr<Request> send(int peer, uint64_t tag, const void* data, size_t size) override {
    return post(peer, tag, const_cast<void*>(data), size, true);
  }
  std::unique_ptr<Request> receive(int peer, uint64_t tag, void* data, size_t size) override {
    return post(peer, tag, data, size, false);
  }

  void close() override {
    for (int peer = 0; peer < context_->size; ++peer) {
      if (const auto& pair = context_->getPair(peer)) pair->close();
    }
  }

 private:
  std::unique_ptr<Request> post(int peer, uint64_t tag, void* data, size_t size, bool sends) {
    auto request = std::make_unique<GlooRequest>(*context_, data, size, sends);
    request->post(peer, tag);
    return request;
  }

  std::shared_ptr<gloo::transport::Device> device_;
  std::shared_ptr<gloo::transport::Context> context_;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] Transport* foothill_open_gloo(
    const TransportOptions& options) {
  return new GlooTransport(options);
}

}  // namespace foothill::comm

// What carries the tensors: sends and receives between pairs of ranks. modules/gloo.cpp is the one
// implementation. Its failures are any std::exception.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace foothill::comm {

// A send or a receive that has begun.
class Request {
 public:
  virtual ~Request() = default;

  // False if it was interrupted.
  virtual bool wait() = 0;
  // From any thread, during the wait or before it.
  virtual void interrupt() = 0;
};

class Transport {
 public:
  virtual ~Transport() = default;

  // Each of two ranks hands the other the address that it has for that one, and both connect.
  virtual std::vector<char> address_for(int peer) = 0;
  virtual void connect(int peer, const std::vector<char>& address) = 0;

  // Those with one tag meet in the order of their posting, and must agree in their size. Nothing
  // moves until both are posted.
  virtual std::unique_ptr<Request> send(int peer, uint64_t tag, const void* data, size_t size) = 0;
  virtual std::unique_ptr<Request> receive(int peer, uint64_t tag, void* data, size_t size) = 0;

  // After this no memory is touched. It must come before the end of any request that is unfinished.
  virtual void close() = 0;
};

struct TransportOptions {
  int rank;
  int size;
  std::string host;  // the numeric address to listen on
  std::chrono::milliseconds connect_timeout;
};

using OpenTransport = Transport* (*)(const TransportOptions&);

// Fails, with the reason, if Foothill has no transport.
OpenTransport load_transport();

}  // namespace foothill::comm

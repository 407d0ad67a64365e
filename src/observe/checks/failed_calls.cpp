// A call that was refused, or failed as it ran. Programs often drop such a status.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "observe/checks/checks.h"

namespace foothill::observe {
namespace {

// Programs make these to learn something, and a refusal is an answer.
bool is_probe(std::string_view function, Status status) {
  const auto has = [&](std::string_view word) { return function.find(word) != std::string::npos; };
  const bool is_runtime = function.starts_with("aclrt") || function.starts_with("aclsys") ||
                          function.starts_with("aclmdl");
  return (is_runtime && (has("Get") || has("Query") || has("Can"))) ||
         function == "aclGetDeviceCapability" || function == "aclrtSetStreamAttribute" ||
         status == Status::kEventNotComplete || status == Status::kRepeatFinalize;
}

class FailedCallCheck final : public CheckObserver {
 public:
  using CheckObserver::CheckObserver;

  void refused(Status status, const char* message) override {
    const Site site = Site::here();
    if (site.function == nullptr || reporter.has_explained(site)) return;
    if (const auto failure = std::ranges::find(failures_, message, &Failure::message);
        failure != failures_.end()) {
      report(*failure, &site);
      failures_.erase(failure);
      return;
    }
    // A stream may return its failure again and again.
    if (is_probe(site.function, status) || status == Status::kDeviceFault ||
        (is_collective_failure(status) && has_failed_)) {
      return;
    }
    Refusal refusal = {site, status, message};
    if (status != Status::kOutOfDeviceMemory) return report(refusal);
    if (!is_from_torch_npu(site)) shortage_ = std::move(refusal);
  }

  // An allocator that finds no memory frees some, or asks for less.
  void allocated(const Allocation& /*allocation*/) override { shortage_.reset(); }

  void failed(const Description& work, StreamId stream, const Error& error) override {
    constexpr size_t kMostUnreturned = 64;
    has_failed_ = true;
    if (failures_.size() == kMostUnreturned) report_the_rest();
    failures_.push_back({work.site, stream, error.what()});
  }

  void test_ended() override { report_the_rest(); }
  void exiting(bool /*is_orderly*/) override { report_the_rest(); }

 private:
  struct Refusal {
    Site site;
    Status status;
    std::string message;
  };

  // It is reported with the wait that returns it.
  struct Failure {
    Site site;
    StreamId stream;
    std::string message;
  };

  static std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

  void report(const Refusal& refusal) {
    const char* function = refusal.site.function;
    reporter.report({Check::kFailedCall, "refused", refusal.site}, [&] {
      return Finding{
          fmt::format("{} was refused: {}", function, first_line(refusal.message)),
          {{fmt::format("{} returns an error, and does nothing", function), refusal.site}},
          "mend the call; a program that does not test its status goes on without the result"};
    });
  }

  void report(const Failure& failure, const Site* wait) {
    reporter.report({Check::kFailedCall, "failed", failure.site}, [&] {
      Finding finding = {
          first_line(failure.message),
          {{fmt::format("{} is launched on {}", failure.site.function, name_of(failure.stream)),
            failure.site}},
          "mend the call, and test the status of the next wait on its stream, which returns the "
          "failure"};
      if (wait != nullptr)
        finding.parties.push_back({fmt::format("{} returns the failure", wait->function), *wait});
      return finding;
    });
  }

  void report_the_rest() {
    for (const Failure& failure : std::exchange(failures_, {})) report(failure, nullptr);
    if (const auto shortage = std::exchange(shortage_, std::nullopt)) report(*shortage);
  }

  std::vector<Failure> failures_;
  std::optional<Refusal> shortage_;
  bool has_failed_ = false;
};

}  // namespace

std::unique_ptr<Observer> check_failed_calls(const Checker& checker) {
  return std::make_unique<FailedCallCheck>(checker);
}

}  // namespace foothill::observe

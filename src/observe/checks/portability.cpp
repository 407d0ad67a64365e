// A call that Foothill can perform, and that the evidence says the chip refuses.
#include "observe/checks/checks.h"

namespace foothill::observe {
namespace {

class PortabilityCheck final : public CheckObserver {
 public:
  using CheckObserver::CheckObserver;

  void objected(const Objection& objection) override {
    const Site site = Site::here();
    reporter.report({Check::kUnportable, objection.subject, site}, [&] {
      return Finding{
          fmt::format("{}: {} (source: {})", site.function, objection.text, objection.source),
          {{fmt::format("{} would return {} on the chip", site.function,
                        static_cast<int>(objection.status)),
            site}},
          "keep to what the chip takes; with FOOTHILL_STRICT=on, Foothill refuses this call too"};
    });
  }
};

}  // namespace

std::unique_ptr<Observer> check_portability(const Checker& checker) {
  return std::make_unique<PortabilityCheck>(checker);
}

}  // namespace foothill::observe

// Runs part of a test elsewhere. A failed expectation there fails the test, and so does a hang.
#pragma once

#include <functional>

namespace foothill::test {

using Body = std::function<void()>;

// In a process that has never called Foothill, and that ends through exit(). That process runs
// the test from its start, so call this first, in a test with no fixture.
void in_fresh_process(const Body& body);

// In a child made by a plain fork().
void in_forked_child(const Body& body);

// On a thread that has set no device.
void on_new_thread(const Body& body);

}  // namespace foothill::test

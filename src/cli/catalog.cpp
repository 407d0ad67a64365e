#include "catalog.h"

#include <foothill/foothill.h>

#include "failure.h"

namespace foothill::cli {

Json catalog() {
  const char* text = foothillDescribeOperators();
  if (text == nullptr) throw Failure(recent_message());
  return Json::parse(text);
}

void print_json(const Json& value) {
  fmt::print("{}\n", value.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace foothill::cli

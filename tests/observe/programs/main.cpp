// foothill_mistakes PROGRAM (faulty | fixed); with no argument, it lists the programs.
#include "kit.h"

int main(int argc, char** argv) {
  using namespace mistakes;
  if (argc != 3) {
    for (const auto& [name, program] : programs()) std::puts(name.c_str());
    return 0;
  }
  ok(aclInit(nullptr));
  ok(aclrtSetDevice(0));
  programs().find(argv[1])->second(argv[2] == std::string("faulty"));
  ok(aclFinalize());
}

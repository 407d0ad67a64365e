// foothill_mistakes PROGRAM (faulty | fixed); with no argument, it lists the programs.
// foothill_mistakes scenario NAME ARGUMENT
#include "kit.h"

int main(int argc, char** argv) {
  using namespace mistakes;
  if (argc == 4) {
    scenarios().find(argv[2])->second(argv[3]);
    return 0;
  }
  if (argc != 3) {
    for (const auto& [name, program] : programs()) std::puts(name.c_str());
    return 0;
  }
  start();
  programs().find(argv[1])->second(argv[2] == std::string("faulty"));
  ok(aclFinalize());
}

// The compiler's passes, in the order in which they run.
#pragma once

#include <vector>

#include "plan/dataflow.h"

namespace foothill::compiler {

// Removes the nodes that no output depends on, and the optional results that nothing reads.
void drop_dead_values(Dataflow& flow);

// Lets a node write straight to where its result is stored, and removes that store.
void forward_stores(Dataflow& flow);

// Nodes that become one step.
struct Group {
  struct Member {
    const Node* node;
    Fusion::Extent extent;
  };

  std::vector<Member> members;
  // The rest matters only if there are several.
  Dims shape = {};
  size_t row_rank = 0;  // how many last axes make a row; 0 unless some value is one for each row
};

// In the order in which they are to run.
std::vector<Group> group_nodes(const Dataflow& flow, bool fuses);

void emit_steps(const Dataflow& flow, const std::vector<Group>& groups, Plan& plan);

// Gives temporaries the same bytes of scratch where no step needs both.
void place_temporaries(Plan& plan);

}  // namespace foothill::compiler

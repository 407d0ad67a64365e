#include "observe/checks/vector_clock.h"

#include <bit>
#include <utility>

namespace foothill::observe {
namespace {

int depth_of(Actor actor) { return static_cast<int>(std::bit_width(actor)) - 1; }

// The child that leads to an actor which lies `depth` levels further down.
size_t side_towards(Actor actor, int depth) { return (actor >> (depth - 1)) & 1U; }

}  // namespace

VectorClock::Progress VectorClock::progress_of(Actor actor) const {
  const Node* node = root_.get();
  for (int depth = depth_of(actor); node != nullptr && depth > 0; --depth)
    node = node->children[side_towards(actor, depth)].get();
  return node != nullptr ? node->progress : Progress();
}

bool VectorClock::knows(Epoch epoch) const {
  const Progress progress = progress_of(epoch.actor);
  return progress.first <= epoch.tick && epoch.tick <= progress.latest;
}

void VectorClock::advance(Tick first, Epoch now) {
  root_ = advanced(root_, depth_of(now.actor), first, now);
}

void VectorClock::join(const VectorClock& other, Epoch now) {
  root_ = joined(root_, other.root_, other, now);
}

void VectorClock::visit_once(const std::function<void(Epoch)>& visit) const {
  visit_tree(root_, 1, visit);
}

// NOLINTBEGIN(misc-no-recursion)

VectorClock::Tree VectorClock::advanced(const Tree& tree, int depth, Tick first, Epoch now) {
  Node node = tree != nullptr ? Node{now, tree->progress, tree->children} : Node{now, {}, {}};
  if (depth == 0) {
    node.progress = {first, now.tick};
  } else {
    Tree& child = node.children[side_towards(now.actor, depth)];
    child = advanced(child, depth - 1, first, now);
  }
  return std::make_shared<const Node>(std::move(node));
}

VectorClock::Tree VectorClock::joined(const Tree& own, const Tree& theirs, const VectorClock& other,
                                      Epoch now) const {
  // A clock that knows the epoch in which a node was made has nothing to learn from that node.
  if (theirs == nullptr || theirs == own) return own;
  if (own == nullptr || other.knows(own->made)) return theirs;
  if (knows(theirs->made)) return own;
  Node node = {now, (own->progress.latest > theirs->progress.latest ? own : theirs)->progress, {}};
  for (size_t side = 0; side < node.children.size(); ++side)
    node.children[side] = joined(own->children[side], theirs->children[side], other, now);
  return std::make_shared<const Node>(std::move(node));
}

void VectorClock::visit_tree(const Tree& tree, Actor actor,
                             const std::function<void(Epoch)>& visit) {
  if (tree == nullptr || std::exchange(tree->is_visited, true)) return;
  if (tree->progress.latest > 0) visit({actor, tree->progress.latest});
  visit_tree(tree->children[0], 2 * actor, visit);
  visit_tree(tree->children[1], 2 * actor + 1, visit);
}

// NOLINTEND(misc-no-recursion)

}  // namespace foothill::observe

// A result is the same wherever its operands lie, and nothing else is written.
#include "operators/core/harness/layout.h"

#include <set>

#include "operators/core/harness/operator_fixture.h"
#include "operators/core/harness/trial.h"

namespace foothill::test {
namespace {

// The view in each argument in turn, the others being dense, and then in all of them.
std::vector<Layout> in_each_argument(const std::vector<View>& views) {
  std::vector<Layout> layouts;
  for (const View& view : views) {
    const View plain = dense(view.shape);
    layouts.insert(
        layouts.end(),
        {{view, plain, plain}, {plain, view, plain}, {plain, plain, view}, all_alike(view)});
  }
  return layouts;
}

// Each input view on either side of a dense one.
std::vector<Layout> on_either_side(const Shape& shape, const std::vector<View>& inputs) {
  const View plain = dense(shape);
  std::vector<Layout> layouts;
  for (const View& input : inputs) {
    layouts.insert(layouts.end(), {{input, plain, plain}, {plain, input, plain}});
  }
  return layouts;
}

// Moving data depends on the elements' sizes alone, so large cases need no more than these.
std::vector<Signature> one_for_each_size(const Row& row) {
  std::set<size_t> sizes;
  std::vector<Signature> signatures = row.plain_signatures();
  std::erase_if(signatures,
                [&](const Signature& s) { return !sizes.insert(traits(s.self).size).second; });
  return signatures;
}

// The most common signature, and the most unusual one.
std::vector<Signature> first_and_last(const Row& row) {
  const std::vector<Signature> signatures = row.varied_signatures();
  return {signatures.front(), signatures.back()};
}

class Layouts : public OperatorTest {};
INSTANTIATE_FOR_ROWS(Layouts, rows());

TEST_P(Layouts, LengthsAroundVectorsAndBlocks) {
  std::vector<Layout> layouts;
  for (const int64_t width : {2, 5, 8, 16, 32, 48, 64, 128, 192, 256, 512, 1024, 4096}) {
    for (const int64_t length : {width - 1, width, width + 1}) {
      layouts.push_back(all_alike(dense({length})));
    }
  }
  expect_computes(layouts);
}

TEST_P(Layouts, OffsetsAndMisalignedAddresses) {
  const View run = dense({131});
  std::vector<Layout> layouts =
      in_each_argument({run.at_offset(1), run.misaligned(1), sliced({9, 7}, 2, 1).misaligned(3),
                        transposed({19, 18}).misaligned(5)});
  layouts.push_back({run.at_offset(3), run.at_offset(17), run.at_offset(63).misaligned(2)});
  expect_computes(layouts);
}

TEST_P(Layouts, TransposedAndPermuted) {
  expect_computes(
      in_each_argument({transposed({2, 3}), transposed({35, 33}), transposed({3, 70}),
                        transposed({70, 3}), permuted({3, 17, 18}, {0, 2, 1}),
                        permuted({5, 4, 19}, {1, 0, 2}), permuted({2, 17, 3, 5}, {0, 2, 3, 1})}));
}

TEST_P(Layouts, SlicesAndShortRows) {
  expect_computes(
      in_each_argument({sliced({133}, 2), sliced({67}, 5).at_offset(2), sliced({5, 67}, 1, 3),
                        sliced({4, 3, 9}, 3, 1), sliced({101, 1}, 1, 2), sliced({101, 3}, 1, 1),
                        View{{9, 20}, {2, 21}}}));
}

TEST_P(Layouts, OutputWhoseAxesInterleaveWithoutOverlap) {
  expect_computes(in_each_argument({View{{3, 2}, {2, 3}}}));
}

TEST_P(Layouts, InputsThatRepeatElements) {
  const Shape shape = {6, 67};
  std::vector<Layout> layouts = on_either_side(
      shape,
      {View{shape, {0, 1}}, View{shape, {1, 0}}, View{shape, {0, 0}, 5}, View{shape, {1, 1}}});
  layouts.push_back({View{shape, {0, 0}}, View{shape, {0, 0}}, dense(shape)});
  expect_computes(layouts);
}

TEST_P(Layouts, Broadcasts) {
  for (const Shape& shape : {Shape{5, 67}, Shape{67, 3}}) {
    const View one_row = dense({shape[1]});
    const View one_column = dense({shape[0], 1});
    std::vector<Layout> layouts = on_either_side(
        shape, {one_row, one_column, dense({}), dense({1}), dense({1, 1}).at_offset(3),
                sliced({1, shape[1]}, 2), sliced({shape[0], 1}, 1, 4)});
    layouts.insert(layouts.end(), {{one_row, one_column, dense(shape)},
                                   {one_column, one_row, transposed(shape)},
                                   {transposed(shape), one_row, sliced(shape, 2)}});
    expect_computes(layouts);
  }
  expect_computes({{dense({4, 1, 5, 1}), dense({3, 1, 6}), dense({4, 3, 5, 6})}});
}

TEST_P(Layouts, RanksZeroToEight) {
  std::vector<Layout> layouts;
  for (size_t rank = 0; rank <= 8; ++rank) {
    Shape shape(rank, 2);
    if (rank > 0) shape[rank / 2] = 3;
    layouts.insert(layouts.end(), {all_alike(dense(shape)),
                                   all_alike(dense(Shape(rank, 1))),
                                   {transposed(shape), sliced(shape, 2, 1), dense(shape)},
                                   {dense(shape), dense(shape), transposed(shape)}});
  }
  expect_computes(layouts);
}

TEST_P(Layouts, StrideOfAnAxisOfOneIsIgnored) {
  expect_computes(
      in_each_argument({View{{1, 9, 1}, {0, 1, 0}}, View{{3, 1, 4}, {4, int64_t{1} << 40, 1}}}));
}

TEST_P(Layouts, Empty) {
  expect_computes({all_alike(dense({0})),
                   all_alike(dense({3, 0, 2}).at_offset(1 << 20)),
                   all_alike(View{{0, 4}, {0, 0}}),
                   all_alike(transposed({2, 2, 2, 0, 2, 2, 2, 2})),
                   {dense({2, 0}), dense({2, 1}), dense({2, 0})},
                   {dense({2, 1}), dense({2, 0}), dense({2, 0})},
                   {dense({0, 1}), dense({5}), dense({0, 5})},
                   {dense({}), dense({0}), dense({0})}});
}

TEST_P(Layouts, TransposedOverManyTilesWithRaggedEdges) {
  restart({{"FOOTHILL_THREADS", "3"}});
  const Shape shape = {523, 301};
  std::vector<Layout> layouts = {{dense(shape), dense(shape), transposed(shape)}};
  if (!entry().in_place())
    layouts.push_back({transposed(shape).at_offset(1), dense(shape), dense(shape)});
  if (entry().other_is_tensor()) layouts.push_back({dense(shape), transposed(shape), dense(shape)});
  expect_computes(layouts, one_for_each_size(row()));
}

TEST_P(Layouts, SplitBetweenThreads) {
  restart({{"FOOTHILL_THREADS", "3"}});
  const Shape few_rows = {2, 70001};
  const Shape short_rows = {46667, 3};
  const Shape batch = {5, 131, 259};
  expect_computes({all_alike(dense({300007}).at_offset(1)),
                   {sliced(few_rows, 2), dense({2, 1}), sliced(few_rows, 1, 5)},
                   {dense(short_rows), dense({3}), sliced(short_rows, 1, 1)},
                   {permuted(batch, {0, 2, 1}), dense({131, 1}), dense(batch)}},
                  first_and_last(row()));
}

// A thread's share is then smaller than a tile would be.
TEST_P(Layouts, ShortTransposedRowsSplitBetweenThreads) {
  restart({{"FOOTHILL_THREADS", "4"}});
  std::vector<Signature> widest_inputs = row().accepted_signatures();
  std::erase_if(widest_inputs, [](const Signature& signature) {
    return traits(signature.self).size < 4 ||
           traits(signature.out).size > traits(signature.self).size ||
           signature.other != signature.self;
  });
  for (const Shape& shape : {Shape{16, 16}, Shape{31, 210}}) {
    expect_computes({{transposed(shape), transposed(shape), dense(shape)}}, widest_inputs);
  }
}

// A step that moves a mebibyte then writes around the cache, wherever it can fill whole lines.
TEST_P(Layouts, StreamingStores) {
  restart({{"FOOTHILL_THREADS", "3"}, {"FOOTHILL_STORES", "streaming"}});
  std::vector<Signature> signatures = one_for_each_size(row());
  signatures.push_back(row().varied_signatures().back());
  for (const Signature& signature : signatures) {
    const auto count = static_cast<int64_t>(
        (1 << 20) / (traits(signature.self).size + traits(signature.out).size));
    const View run = dense({count + 1237});
    const Shape shape = {count / 601 + 1, 601};
    const View rows_on_lines = sliced(shape, 1, 640 - 601);
    const View columns_on_lines = {shape, {1, (shape[0] / 64 + 1) * 64}};
    expect_computes({{run.at_offset(1), run, run.at_offset(3)},
                     {run, run, run.misaligned(1)},
                     {dense(shape), dense({601}), sliced(shape, 1, 3)},
                     {transposed(shape), dense(shape), rows_on_lines},
                     {dense(shape), dense({shape[0], 1}), columns_on_lines}},
                    {signature});
  }
}

class Aliasing : public OperatorTest {
 protected:
  // Each pair is an input's view and the output's, on one storage.
  void expect_inputs_are_read_first(const std::vector<std::pair<View, View>>& overlaps,
                                    const std::vector<Signature>& signatures) const {
    for (const Signature& signature : signatures) {
      std::vector<Layout> layouts;
      for (const auto& [input, out] : overlaps) {
        const View apart = dense(out.shape);
        if (!entry().in_place()) layouts.push_back({input, apart, out, true, false});
        if (!entry().other_is_tensor()) continue;
        // One storage can hold samples of only one dtype.
        const bool inputs_can_share = signature.self == signature.other;
        if (inputs_can_share) layouts.push_back({out, input, out, true, true});
        if (!entry().in_place()) layouts.push_back({apart, input, out, false, true});
      }
      expect_computes(layouts, {signature});
    }
  }
};
INSTANTIATE_FOR_ROWS(Aliasing, rows_where(&EntryPoint::has_several_tensors));

TEST_P(Aliasing, OutputIsExactlyAnInput) {
  std::vector<std::pair<View, View>> overlaps;
  for (const View& view :
       {dense({}), dense({17}), dense({2051}), sliced({5, 33}, 2, 1), transposed({19, 35})}) {
    overlaps.emplace_back(view, view);
  }
  expect_inputs_are_read_first(overlaps, row().varied_signatures());
}

TEST_P(Aliasing, OutputOverlapsAnInputPartly) {
  const View run = dense({1100});
  const View evens = sliced({70}, 2);
  const Shape square = {37, 37};
  expect_inputs_are_read_first({{run, run.at_offset(1)},
                                {run.at_offset(1), run},
                                {run, run.at_offset(1099)},
                                {evens, evens.at_offset(2)},
                                {evens, evens.at_offset(1)},
                                {dense({70}), evens},
                                {transposed(square), dense(square)},
                                {dense({37}), dense(square)},
                                {View{{37, 1}, {37, 1}}, dense(square)},
                                {dense({1}).at_offset(3), run}},
                               row().varied_signatures());
}

TEST_P(Aliasing, OverlapCrossesThreads) {
  restart({{"FOOTHILL_THREADS", "3"}});
  const View run = dense({200003});
  const Shape square = {389, 389};
  expect_inputs_are_read_first({{run.at_offset(1), run}, {transposed(square), dense(square)}},
                               {row().plain_signatures().front()});
}

class HostOther : public OperatorTest {};
INSTANTIATE_FOR_ROWS(HostOther, rows_where(&EntryPoint::other_is_tensor));

TEST_P(HostOther, IsCopiedBeforeTheLaunchReturns) {
  const Shape shape = {21, 67};
  for (const Signature& signature : row().varied_signatures()) {
    for (const View& other :
         {dense({}), dense(shape), dense({21, 1}).at_offset(2), transposed(shape).misaligned(1),
          sliced(shape, 3), View{shape, {0, 1}}}) {
      Trial trial(
          table(signature),
          {.self = dense(shape), .other = other, .out = dense(shape), .other_is_on_host = true});
      entry().launch(trial.arguments(), stream());
      trial.spoil_host_memory();
      ASSERT_EQ(aclrtSynchronizeStream(stream()), ACL_SUCCESS);
      ASSERT_TRUE(trial.verify());
    }
  }
}

}  // namespace
}  // namespace foothill::test

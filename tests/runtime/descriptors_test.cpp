// Tensors, scalars, arrays and lists.
#include <aclnnop/aclnn_eq_scalar.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

constexpr uint64_t kMaxMembers = uint64_t{1} << 24;

// The arguments of aclCreateTensor.
struct Description {
  Shape shape = {2, 3};
  Shape strides = {3, 1};
  int64_t offset = 0;
  Shape storage = {6};
  aclDataType dtype = ACL_FLOAT;
  aclFormat format = ACL_FORMAT_ND;

  bool operator==(const Description&) const = default;

  aclTensor* create() const {
    return aclCreateTensor(shape.data(), shape.size(), dtype, strides.data(), offset, format,
                           storage.data(), storage.size(), nullptr);
  }

  aclnnStatus init(aclTensor* tensor, void* data = nullptr) const {
    return aclInitTensor(tensor, shape.data(), shape.size(), dtype, strides.data(), offset, format,
                         storage.data(), storage.size(), data);
  }
};

Shape get_array(decltype(&aclGetViewShape) getter, const aclTensor* tensor) {
  int64_t* values = nullptr;
  uint64_t count = 0;
  EXPECT_OK(getter(tensor, &values, &count));
  const std::unique_ptr<int64_t[]> owner(values);
  return {values, values + count};
}

Description describe(const aclTensor* tensor) {
  Description found = {.shape = get_array(aclGetViewShape, tensor),
                       .strides = get_array(aclGetViewStrides, tensor),
                       .offset = -1,
                       .storage = get_array(aclGetStorageShape, tensor),
                       .dtype = ACL_DT_UNDEFINED,
                       .format = ACL_FORMAT_UNDEFINED};
  EXPECT_OK(aclGetViewOffset(tensor, &found.offset));
  EXPECT_OK(aclGetDataType(tensor, &found.dtype));
  EXPECT_OK(aclGetFormat(tensor, &found.format));
  return found;
}

aclTensor* any_tensor() { return Description().create(); }

aclScalar* any_scalar() {
  float value = 1;
  return aclCreateScalar(&value, ACL_FLOAT);
}

using Tensors = RuntimeTest;

TEST_F(Tensors, GiveBackTheirDescription) {
  const Description descriptions[] = {
      {},
      {.shape = {}, .strides = {}, .storage = {}},
      {.shape = {4, 0}, .strides = {0, 0}, .storage = {0}},
      {.shape = {0, int64_t{1} << 40, int64_t{1} << 40}, .strides = {0, 1, 1}, .storage = {0}},
      {.strides = {1, 7}, .offset = 5, .storage = {1, 1, 1}, .format = ACL_FORMAT_NHWC},
      {.shape = Shape(32, 1), .strides = Shape(32, 9), .storage = Shape(32, 1)},
      {.shape = {int64_t{1} << 40}, .strides = {1}, .dtype = ACL_COMPLEX128},
      {.shape = {1}, .strides = {INT64_MAX}},
      {.dtype = ACL_INT4},
      {.dtype = ACL_STRING},
  };
  const Tensor reused(any_tensor());
  for (const Description& description : descriptions) {
    SCOPED_TRACE(&description - descriptions);
    const Tensor tensor(Description(description).create());
    EXPECT_TRUE(describe(tensor.get()) == description);
    EXPECT_OK(Description(description).init(reused.get()));
    EXPECT_TRUE(describe(reused.get()) == description);
  }
}

TEST_F(Tensors, NullStridesMeanContiguous) {
  const int64_t shape[] = {2, 3, 4};
  const Tensor tensor(
      aclCreateTensor(shape, 3, ACL_INT8, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, nullptr));
  EXPECT_EQ(get_array(aclGetViewStrides, tensor.get()), (Shape{12, 4, 1}));
}

TEST_F(Tensors, BadDescriptionsAreRefused) {
  constexpr int64_t kHuge = int64_t{1} << 32;
  const std::pair<Description, const char*> cases[] = {
      {{.shape = {2, -3}}, "-3"},
      {{.shape = {0, -3}}, "-3"},
      {{.strides = {-3, 1}}, "-3"},
      {{.offset = -3}, "-3"},
      {{.storage = {-3}}, "-3"},
      {{.shape = {kHuge, kHuge}, .strides = {0, 0}}, "overflow"},
      {{.shape = {INT64_MAX / 2}, .strides = {1}}, "overflow"},
      {{.strides = {INT64_MAX, 1}}, "overflow"},
      {{.strides = {1, INT64_MAX / 4}}, "overflow"},
      {{.offset = INT64_MAX}, "overflow"},
      {{.offset = INT64_MAX / 4}, "overflow"},
      {{.shape = Shape(33, 1), .strides = Shape(33, 1)}, "33"},
      {{.storage = Shape(33, 1)}, "33"},
      {{.dtype = static_cast<aclDataType>(5)}, "5"},
      {{.dtype = static_cast<aclDataType>(63)}, "63"},
  };
  const Tensor kept(any_tensor());
  for (const auto& entry : cases) {
    SCOPED_TRACE(&entry - cases);
    const auto& [description, word] = entry;
    EXPECT_NOT_CREATED(description.create(), "aclCreateTensor", word);
    EXPECT_REFUSED(description.init(kept.get()), 161002, "aclInitTensor", word);
    EXPECT_TRUE(describe(kept.get()) == Description());
  }
}

TEST_F(Tensors, BadArraysAreRefused) {
  const auto create = [](const int64_t* shape, uint64_t rank, const int64_t* storage) {
    return aclCreateTensor(shape, rank, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, storage, 1, nullptr);
  };
  const int64_t huge[] = {1 << 30, 1 << 30, 1 << 30};
  EXPECT_NOT_CREATED(create(nullptr, 1, huge), "aclCreateTensor", "viewDims", "null");
  EXPECT_NOT_CREATED(create(huge, 1, nullptr), "aclCreateTensor", "storageDims", "null");
  EXPECT_NOT_CREATED(create(huge, UINT64_MAX, huge), "aclCreateTensor");
  EXPECT_NOT_CREATED(create(huge, 3, huge), "aclCreateTensor", "overflow");
}

TEST_F(Tensors, InitDoesNotAffectEarlierExecutors) {
  const CeilJob first;
  const CeilJob second;
  aclOpExecutor* earlier = first.plan();
  const Description vector = {.shape = {8}, .strides = {1}};
  ASSERT_OK(vector.init(first.out.get(), second.out_buffer.data()));

  EXPECT_OK(aclnnCeil(nullptr, 0, earlier, stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(first.is_done());
  EXPECT_TRUE(second.is_untouched());

  EXPECT_OK(first.launch(stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(second.is_done());
}

void expect_tensor_calls_refused(aclTensor* tensor, int status) {
  int64_t* values = nullptr;
  uint64_t count = 7;
  Description kept;
  EXPECT_REFUSED(aclGetViewShape(tensor, &values, &count), status, "aclGetViewShape");
  EXPECT_REFUSED(aclGetViewStrides(tensor, &values, &count), status, "aclGetViewStrides");
  EXPECT_REFUSED(aclGetStorageShape(tensor, &values, &count), status, "aclGetStorageShape");
  EXPECT_REFUSED(aclGetViewOffset(tensor, &kept.offset), status, "aclGetViewOffset");
  EXPECT_REFUSED(aclGetDataType(tensor, &kept.dtype), status, "aclGetDataType");
  EXPECT_REFUSED(aclGetFormat(tensor, &kept.format), status, "aclGetFormat");
  EXPECT_REFUSED(kept.init(tensor), status, "aclInitTensor");
  aclOpExecutor* executor = nullptr;
  EXPECT_REFUSED(aclnnInplaceCeilGetWorkspaceSize(tensor, &count, &executor), status,
                 "aclnnInplaceCeil", "selfRef");
  EXPECT_TRUE(values == nullptr && count == 7 && kept == Description() && executor == nullptr);
}

TEST_F(Tensors, NullDestroyedAndForeignOnesAreRefused) {
  expect_tensor_calls_refused(nullptr, 161001);

  aclTensor* destroyed = any_tensor();
  ASSERT_OK(aclDestroyTensor(destroyed));
  const Tensor successor(any_tensor());
  expect_tensor_calls_refused(destroyed, 161002);

  const Scalar scalar(any_scalar());
  expect_tensor_calls_refused(reinterpret_cast<aclTensor*>(scalar.get()), 161002);
}

TEST_F(Tensors, GettersNeedSomewhereToWrite) {
  const Tensor tensor(any_tensor());
  int64_t* values = nullptr;
  uint64_t count = 7;
  for (const auto getter : {aclGetViewShape, aclGetViewStrides, aclGetStorageShape}) {
    EXPECT_REFUSED(getter(tensor.get(), nullptr, &count), 161001, "aclGet", "null");
    EXPECT_REFUSED(getter(tensor.get(), &values, nullptr), 161001, "aclGet", "null");
  }
  EXPECT_TRUE(values == nullptr && count == 7);
  EXPECT_REFUSED(aclGetViewOffset(tensor.get(), nullptr), 161001, "aclGetViewOffset");
  EXPECT_REFUSED(aclGetDataType(tensor.get(), nullptr), 161001, "aclGetDataType");
  EXPECT_REFUSED(aclGetFormat(tensor.get(), nullptr), 161001, "aclGetFormat");
}

TEST_F(Tensors, AStaleHandleStaysStaleThroughManySuccessors) {
  aclTensor* stale = any_tensor();
  ASSERT_OK(aclDestroyTensor(stale));
  for (int i = 0; i < 70'000; ++i) ASSERT_NE(Tensor(any_tensor()).get(), stale);
}

using Scalars = RuntimeTest;

TEST_F(Scalars, NeedAValueOfANumericDtypeOrBool) {
  const std::pair<aclDataType, size_t> sizes[] = {
      {ACL_BOOL, 1},  {ACL_INT8, 1},   {ACL_UINT8, 1},  {ACL_INT16, 2},     {ACL_UINT16, 2},
      {ACL_INT32, 4}, {ACL_UINT32, 4}, {ACL_INT64, 8},  {ACL_UINT64, 8},    {ACL_FLOAT16, 2},
      {ACL_BF16, 2},  {ACL_FLOAT, 4},  {ACL_DOUBLE, 8}, {ACL_COMPLEX64, 8}, {ACL_COMPLEX128, 16}};
  for (const auto& [dtype, size] : sizes) {
    // No larger than the value, so that ASan sees a longer read.
    std::vector<std::byte> value(size);
    EXPECT_NE(Scalar(aclCreateScalar(value.data(), dtype)), nullptr) << dtype;
  }
  double value = 0;
  for (const aclDataType dtype : {ACL_STRING, ACL_DT_UNDEFINED, static_cast<aclDataType>(5)}) {
    EXPECT_NOT_CREATED(aclCreateScalar(&value, dtype), "aclCreateScalar") << dtype;
  }
  EXPECT_NOT_CREATED(aclCreateScalar(nullptr, ACL_FLOAT), "aclCreateScalar", "null");
}

TEST_F(Scalars, AreCopiedAtCreationAndInPhaseOne) {
  const DeviceBuffer buffer(Floats{2, 3});
  const Tensor tensor = make_tensor(buffer.data(), ACL_FLOAT, {2});
  float value = 2;
  aclScalar* scalar = aclCreateScalar(&value, ACL_FLOAT);
  value = 3;
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  ASSERT_OK(aclnnInplaceEqScalarGetWorkspaceSize(tensor.get(), scalar, &size, &executor));
  ASSERT_OK(aclDestroyScalar(scalar));
  const Scalar successor = make_scalar(&value, ACL_FLOAT);

  EXPECT_REFUSED(aclnnInplaceEqScalarGetWorkspaceSize(tensor.get(), scalar, &size, &executor),
                 161002, "aclnnInplaceEqScalar", "other");
  EXPECT_OK(aclnnInplaceEqScalar(nullptr, 0, executor, stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(buffer.read<float>(), (Floats{1, 0}));
}

// One kind of descriptor, with its types erased so that handles can be mixed up.
struct Kind {
  std::string name;
  std::function<void*(const void* members, uint64_t count)> create;
  std::function<aclnnStatus(const void*)> destroy;
  std::function<aclnnStatus(const void*, uint64_t*)> get_size;
};

template <class Handle, class Member>
Kind sequence(const char* name, Handle* (*create)(const Member*, uint64_t),
              aclnnStatus (*destroy)(const Handle*),
              aclnnStatus (*get_size)(const Handle*, uint64_t*)) {
  return {name,
          [=](const void* members, uint64_t count) {
            return create(static_cast<const Member*>(members), count);
          },
          [=](const void* handle) { return destroy(static_cast<const Handle*>(handle)); },
          [=](const void* handle, uint64_t* size) {
            return get_size(static_cast<const Handle*>(handle), size);
          }};
}

std::vector<Kind> sequences() {
  return {
      sequence("IntArray", aclCreateIntArray, aclDestroyIntArray, aclGetIntArraySize),
      sequence("FloatArray", aclCreateFloatArray, aclDestroyFloatArray, aclGetFloatArraySize),
      sequence("BoolArray", aclCreateBoolArray, aclDestroyBoolArray, aclGetBoolArraySize),
      sequence("TensorList", aclCreateTensorList, aclDestroyTensorList, aclGetTensorListSize),
      sequence("ScalarList", aclCreateScalarList, aclDestroyScalarList, aclGetScalarListSize),
  };
}

std::vector<Kind> all_kinds() {
  std::vector<Kind> kinds = sequences();
  kinds.push_back(
      {"Tensor", [](const void*, uint64_t) { return any_tensor(); },
       [](const void* handle) { return aclDestroyTensor(static_cast<const aclTensor*>(handle)); },
       nullptr});
  kinds.push_back(
      {"Scalar", [](const void*, uint64_t) { return any_scalar(); },
       [](const void* handle) { return aclDestroyScalar(static_cast<const aclScalar*>(handle)); },
       nullptr});
  return kinds;
}

using Handles = RuntimeTest;

TEST_F(Handles, AreDestroyedOnce) {
  for (const Kind& kind : all_kinds()) {
    void* handle = kind.create(nullptr, 0);
    EXPECT_OK(kind.destroy(nullptr));
    EXPECT_OK(kind.destroy(handle));
    void* successor = kind.create(nullptr, 0);
    EXPECT_REFUSED(kind.destroy(handle), 161002, "aclDestroy" + kind.name);
    EXPECT_OK(kind.destroy(successor));
  }
}

TEST_F(Handles, AreDestroyedOnlyAsTheirOwnKind) {
  const std::vector<Kind> kinds = all_kinds();
  int64_t local = 0;
  for (const Kind& kind : kinds) {
    void* handle = kind.create(nullptr, 0);
    for (const Kind& other : kinds) {
      if (&other == &kind) continue;
      EXPECT_REFUSED(other.destroy(handle), 161002, "aclDestroy" + other.name) << kind.name;
    }
    for (void* foreign : std::initializer_list<void*>{&local, stream()}) {
      EXPECT_REFUSED(kind.destroy(foreign), 161002, "aclDestroy" + kind.name);
    }
    EXPECT_OK(kind.destroy(handle));
  }
}

using Sequences = RuntimeTest;

TEST_F(Sequences, KnowTheirSize) {
  const std::vector<int64_t> zeros(1000);
  for (const Kind& kind : sequences()) {
    const std::string getter = "aclGet" + kind.name + "Size";
    for (const uint64_t count : {0, 1, 1000}) {
      void* handle = kind.create(zeros.data(), count);
      uint64_t size = 7;
      EXPECT_OK(kind.get_size(handle, &size));
      EXPECT_REFUSED(kind.get_size(handle, nullptr), 161001, getter);
      EXPECT_REFUSED(kind.get_size(nullptr, &size), 161001, getter);
      EXPECT_OK(kind.destroy(handle));
      EXPECT_REFUSED(kind.get_size(handle, &size), 161002, getter);
      EXPECT_EQ(size, count) << getter;
    }
  }
}

TEST_F(Sequences, RefuseNullMembersArrayAndTooManyMembers) {
  const int64_t zero = 0;
  for (const Kind& kind : sequences()) {
    const std::string call = "aclCreate" + kind.name;
    EXPECT_NOT_CREATED(kind.create(nullptr, 1), call, "null");
    for (const uint64_t count : {kMaxMembers + 1, UINT64_MAX}) {
      EXPECT_NOT_CREATED(kind.create(&zero, count), call, std::to_string(count));
    }
  }
  const aclBoolArray* largest =
      aclCreateBoolArray(std::make_unique<bool[]>(kMaxMembers).get(), kMaxMembers);
  EXPECT_NE(largest, nullptr);
  EXPECT_OK(aclDestroyBoolArray(largest));
}

// Each kind of list, with the kind of its members.
std::vector<std::pair<Kind, Kind>> lists() {
  const std::vector<Kind> kinds = all_kinds();
  const auto named = [&](const char* name) { return *std::ranges::find(kinds, name, &Kind::name); };
  return {{named("TensorList"), named("Tensor")}, {named("ScalarList"), named("Scalar")}};
}

using Lists = RuntimeTest;

TEST_F(Lists, OwnTheirMembersWhichMayBeNullOrRepeat) {
  for (const auto& [list, member] : lists()) {
    void* first = member.create(nullptr, 0);
    void* second = member.create(nullptr, 0);
    void* handle = list.create(std::vector<void*>{first, nullptr, second, first}.data(), 4);
    EXPECT_OK(list.destroy(handle));
    EXPECT_REFUSED(member.destroy(first), 161002, "aclDestroy" + member.name);
    EXPECT_REFUSED(member.destroy(second), 161002, "aclDestroy" + member.name);
  }
}

TEST_F(Lists, FreeTheRestAfterOneMemberWasDestroyed) {
  for (const auto& [list, member] : lists()) {
    void* members[] = {member.create(nullptr, 0), member.create(nullptr, 0)};
    void* handle = list.create(members, 2);
    ASSERT_OK(member.destroy(members[0]));
    void* successor = member.create(nullptr, 0);

    EXPECT_REFUSED(list.destroy(handle), 161002, "aclDestroy" + list.name);
    uint64_t size = 0;
    EXPECT_REFUSED(list.get_size(handle, &size), 161002, "aclGet" + list.name);
    EXPECT_REFUSED(member.destroy(members[1]), 161002, "aclDestroy" + member.name);
    EXPECT_OK(member.destroy(successor));
  }
}

TEST_F(Lists, RefuseADestroyedMemberAndLeaveTheOthersAlive) {
  for (const auto& [list, member] : lists()) {
    void* members[] = {member.create(nullptr, 0), member.create(nullptr, 0)};
    ASSERT_OK(member.destroy(members[1]));
    EXPECT_NOT_CREATED(list.create(members, 2), "aclCreate" + list.name);
    EXPECT_OK(member.destroy(members[0]));
  }
}

}  // namespace
}  // namespace foothill::test

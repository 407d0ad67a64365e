// Arrays of numbers, and lists of descriptors.
#include <algorithm>
#include <type_traits>
#include <utility>
#include <vector>

#include "aclnn/acl_meta.h"
#include "api/guard.h"
#include "api/handles.h"

using namespace foothill;
using namespace foothill::api;

namespace {

constexpr uint64_t kMaxMembers = 1 << 24;

template <class Handle, class Member>
Handle* create_sequence(const char* function, const Member* value, uint64_t size) {
  return guard_value(function, [&] {
    if (size > kMaxMembers) {
      fail(Status::kInvalidArgument, "size is {}; the limit is {}", size, kMaxMembers);
    }
    if (value == nullptr && size > 0) {
      fail(Status::kNullArgument, "value is null, but size is {}; only size 0 needs no array",
           size);
    }
    if constexpr (std::is_pointer_v<Member>) {
      using MemberTable = Table<std::remove_const_t<std::remove_pointer_t<Member>>>;
      for (uint64_t i = 0; i < size; ++i) {
        if (value[i] != nullptr && MemberTable::find(value[i]) == nullptr) {
          refuse_handle(value[i], fmt::format("value[{}]", i));
        }
      }
    }
    return create<Handle>([&](auto& members) { members.assign(value, value + size); });
  });
}

// Destroys all that it can before it reports a member that was destroyed already.
template <class Member>
void destroy_members(std::vector<const Member*> members) {
  std::sort(members.begin(), members.end());
  members.erase(std::unique(members.begin(), members.end()), members.end());
  const void* stale = nullptr;
  for (const Member* member : members) {
    if (member != nullptr && !try_destroy(member)) stale = member;
  }
  if (stale != nullptr) {
    announce<&Observer::given_stale>(stale, KindOf<Member>::kName, "a member of array");
    fail(Status::kInvalidArgument,
         "array holds {}, an {} that was already destroyed; a list owns its members, so destroy "
         "only the list",
         stale, KindOf<Member>::kName);
  }
}

template <class Handle>
aclnnStatus destroy_sequence(const char* function, const Handle* handle) {
  return guard(function, [&] {
    if (handle == nullptr) return;
    auto claim = Table<Handle>::claim(handle);
    if (!claim) refuse_handle(handle, "array");
    claim.destroy();
    auto members = std::exchange(*claim, {});
    if constexpr (std::is_pointer_v<typename decltype(members)::value_type>) {
      destroy_members(std::move(members));
    }
  });
}

template <class Handle>
aclnnStatus get_size(const char* function, const Handle* handle, const char* name, uint64_t* size) {
  return guard(function, [&] {
    require_result(size, "size");
    *size = resolve(handle, name).size();
  });
}

}  // namespace

aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size) {
  return create_sequence<aclIntArray>(__func__, value, size);
}
aclnnStatus aclDestroyIntArray(const aclIntArray* array) {
  return destroy_sequence(__func__, array);
}
aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* size) {
  return get_size(__func__, array, "array", size);
}

aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size) {
  return create_sequence<aclFloatArray>(__func__, value, size);
}
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) {
  return destroy_sequence(__func__, array);
}
aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* size) {
  return get_size(__func__, array, "array", size);
}

aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size) {
  return create_sequence<aclBoolArray>(__func__, value, size);
}
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) {
  return destroy_sequence(__func__, array);
}
aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* size) {
  return get_size(__func__, array, "array", size);
}

aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size) {
  return create_sequence<aclTensorList>(__func__, value, size);
}
aclnnStatus aclDestroyTensorList(const aclTensorList* array) {
  return destroy_sequence(__func__, array);
}
aclnnStatus aclGetTensorListSize(const aclTensorList* tensorList, uint64_t* size) {
  return get_size(__func__, tensorList, "tensorList", size);
}

aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size) {
  return create_sequence<aclScalarList>(__func__, value, size);
}
aclnnStatus aclDestroyScalarList(const aclScalarList* array) {
  return destroy_sequence(__func__, array);
}
aclnnStatus aclGetScalarListSize(const aclScalarList* scalarList, uint64_t* size) {
  return get_size(__func__, scalarList, "scalarList", size);
}

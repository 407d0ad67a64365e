#include "operators/core/harness/type_rules.h"

namespace foothill::test {

std::optional<Typing> same_type(const Signature& signature, bool /*in_place*/) {
  if (signature.out != signature.self) return std::nullopt;
  return Typing{signature.self, signature.self};
}

std::optional<Typing> to_floating(const Signature& signature, bool /*in_place*/) {
  if (is_complex(signature.self) && !is_complex(signature.out)) return std::nullopt;
  if (signature.out == signature.self && !is_integral(signature.self)) {
    return Typing{signature.self, signature.self};
  }
  constexpr DtypeSet kWide{ACL_DOUBLE, ACL_COMPLEX128};
  if (is_complex(signature.self)) return Typing{ACL_COMPLEX128, ACL_COMPLEX128};
  const bool is_wide = kWide.contains(signature.self) || kWide.contains(signature.out);
  return is_wide ? Typing{ACL_DOUBLE, ACL_DOUBLE} : Typing{ACL_FLOAT, ACL_FLOAT};
}

std::optional<Typing> promoted(const Signature& signature, bool /*in_place*/) {
  const std::optional<aclDataType> common = common_type(signature.self, signature.other);
  if (!common || traits(*common).kind > traits(signature.out).kind) return std::nullopt;
  return Typing{*common, *common};
}

std::optional<Typing> predicate(const Signature& signature, bool in_place) {
  if (in_place && !common_type(signature.self, signature.other)) return std::nullopt;
  return Typing{signature.self, ACL_BOOL};
}

}  // namespace foothill::test

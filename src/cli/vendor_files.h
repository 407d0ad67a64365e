// The names of the headers and libraries in the vendor's toolkit, and which of them Foothill has.
#pragma once

#include <string>
#include <string_view>

namespace foothill::cli {

// Takes the path in an #include.
bool is_vendor_header(std::string_view path);

bool is_vendor_library(std::string_view name);

// Whether other projects also give a library that name, as they do libruntime.so.
bool has_common_name(std::string_view library);

// The library that such a symbol comes from, for those whose names are not AscendCL's. Else empty.
std::string_view vendor_library_of(std::string_view symbol);

// These look in the prefix.
bool foothill_has_header(const std::string& path);
bool foothill_has_library(const std::string& name);

}  // namespace foothill::cli

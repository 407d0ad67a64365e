#include <cxxabi.h>
#include <gelf.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "calls.h"
#include "failure.h"
#include "vendor_files.h"

namespace foothill::cli {
namespace {

using ElfPointer = std::unique_ptr<Elf, decltype(&elf_end)>;

constexpr std::string_view kBitcodeMagic = "BC\xC0\xDE";  // what Clang's -flto writes
constexpr const char* kLinkTimeCode = "it was built with -flto; scan the linked program";

std::string demangled(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name != nullptr ? name.get() : symbol;
}

void read_symbols(Elf* elf, const GElf_Shdr& header, Elf_Data* data, Calls& calls) {
  GElf_Sym symbol;
  for (int i = 0; gelf_getsym(data, i, &symbol) != nullptr; ++i) {
    const char* text = elf_strptr(elf, header.sh_link, symbol.st_name);
    std::string name = text != nullptr ? text : "";
    name.resize(std::min(name.find('@'), name.size()));  // a version may follow
    if (name == "__gnu_lto_slim") throw Failure(kLinkTimeCode);
    // Foothill has some libraries only as empty files, which a call into them would not survive.
    const std::string library(vendor_library_of(name));
    if (!is_acl_name(name) && library.empty()) continue;
    if (symbol.st_shndx != SHN_UNDEF) {
      if (GELF_ST_BIND(symbol.st_info) != STB_LOCAL) calls.defined.insert(demangled(name));
    } else if (library.empty() || calls.libraries.contains(library) ||
               calls.libraries.contains("libge_runner.so")) {
      calls.used.try_emplace(demangled(name), 0);
    }
  }
}

void read_needed_libraries(Elf* elf, Calls& calls) {
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_DYNAMIC) continue;
    Elf_Data* data = elf_getdata(section, nullptr);
    GElf_Dyn entry;
    for (int i = 0; gelf_getdyn(data, i, &entry) != nullptr; ++i) {
      if (entry.d_tag != DT_NEEDED) continue;
      const char* name = elf_strptr(elf, header.sh_link, entry.d_un.d_val);
      if (name != nullptr && is_vendor_library(name)) calls.libraries.insert(name);
    }
  }
}

bool is_bitcode(Elf* elf) {
  size_t size = 0;
  const char* bytes = elf_kind(elf) == ELF_K_NONE ? elf_rawfile(elf, &size) : nullptr;
  return bytes != nullptr && std::string_view(bytes, size).starts_with(kBitcodeMagic);
}

// Frameworks look operators up with dlsym, which leaves only a string.
void read_strings(std::string_view bytes, Calls& calls) {
  while (!bytes.empty()) {
    const std::string_view text = bytes.substr(0, bytes.find('\0'));
    if (is_phase_one(text)) calls.used.try_emplace(std::string(text), 0);
    bytes.remove_prefix(std::min(text.size() + 1, bytes.size()));
  }
}

// False if it has no symbols.
bool read_object(Elf* elf, Calls& calls) {
  read_needed_libraries(elf, calls);
  bool has_symbols = false;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr) continue;
    const bool is_symbols = header.sh_type == SHT_DYNSYM || header.sh_type == SHT_SYMTAB;
    const bool is_constants =
        header.sh_type == SHT_PROGBITS &&
        (header.sh_flags & (SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR)) == SHF_ALLOC;
    Elf_Data* data = is_symbols || is_constants ? elf_getdata(section, nullptr) : nullptr;
    if (data == nullptr || data->d_buf == nullptr) continue;
    if (is_symbols) read_symbols(elf, header, data, calls);
    if (is_constants) read_strings({static_cast<const char*>(data->d_buf), data->d_size}, calls);
    has_symbols = has_symbols || is_symbols;
  }
  return has_symbols;
}

}  // namespace

bool is_binary(std::string_view head) {
  return head.starts_with(ELFMAG) || head == "!<arch>\n" || head.starts_with(kBitcodeMagic);
}

Calls calls_in_binary(const std::string& path) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  if (file == nullptr) throw Failure(std::generic_category().message(errno));
  const int descriptor = fileno(file.get());
  elf_version(EV_CURRENT);
  const ElfPointer whole(elf_begin(descriptor, ELF_C_READ, nullptr), elf_end);
  if (whole == nullptr) throw Failure(elf_errmsg(-1));
  if (is_bitcode(whole.get())) throw Failure(kLinkTimeCode);

  Calls calls;
  if (elf_kind(whole.get()) != ELF_K_AR) {
    if (!read_object(whole.get(), calls)) throw Failure("it has no symbols; is it cut short?");
    // With no other sign of Ascend, a libruntime.so is someone else's.
    if (calls.used.empty() && std::ranges::all_of(calls.libraries, has_common_name))
      calls.libraries.clear();
    return calls;
  }
  for (Elf_Cmd command = ELF_C_READ; command != ELF_C_NULL;) {
    const ElfPointer member(elf_begin(descriptor, command, whole.get()), elf_end);
    if (member == nullptr)
      throw Failure(fmt::format("a member cannot be read: {}", elf_errmsg(-1)));
    if (is_bitcode(member.get())) throw Failure(kLinkTimeCode);
    if (elf_kind(member.get()) == ELF_K_ELF && !read_object(member.get(), calls)) {
      throw Failure("a member has no symbols; is it cut short?");
    }
    command = elf_next(member.get());
  }
  return calls;
}

}  // namespace foothill::cli

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "any_layout.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  if (gridworld::read_any(text) == gridworld::Reading::faulty) std::abort();
  return 0;
}

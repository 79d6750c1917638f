// The libFuzzer target for the readers of positions and moves. docs/crazy-eights.md runs it.

#include <cstddef>
#include <cstdint>

#include "any_text.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  crazy_eights::test::read_any_text({reinterpret_cast<const char*>(data), size});
  return 0;
}

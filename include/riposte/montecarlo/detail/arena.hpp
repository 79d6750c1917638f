#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

#include <riposte/core/detail/config.hpp>
#include <riposte/core/detail/pages.hpp>

namespace riposte::detail::mc {

/// The alignment that keeps what one thread writes often off the other threads' cache lines.
inline constexpr std::size_t own_line = 128;

/// Hands out memory that stays where it is, and frees it all at once.
class Arena {
 public:
  static constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

  [[nodiscard]] std::size_t bytes() const { return used_; }

  /// From now on it hands out no more than `bytes`.
  void allow(std::size_t bytes) { spare_ = bytes; }

  /// Null if that is more than is allowed, or more than the system has to give.
  template <class T>
  [[nodiscard]] T* take(std::size_t count = 1) {
    constexpr std::size_t alignment = std::max<std::size_t>(alignof(T), 8);
    const std::size_t bytes = (count * sizeof(T) + 7) / 8 * 8 + alignment - 8;
    if (bytes > spare_ || (bytes > size_ - filled_ && !add_chunk(bytes))) return nullptr;
    const std::size_t start = (filled_ + alignment - 1) / alignment * alignment;
    filled_ += bytes;
    used_ += bytes;
    spare_ -= bytes;
    return reinterpret_cast<T*>(chunk_ + start);
  }

 private:
  static constexpr std::size_t smallest_chunk = std::size_t{256} << 10U;
  static constexpr std::size_t largest_chunk = std::size_t{128} << 20U;

  /// Doubles the arena.
  [[RIPOSTE_COLD, RIPOSTE_NOINLINE]] bool add_chunk(std::size_t least) {
    const std::size_t wanted = std::clamp(used_, smallest_chunk, largest_chunk);
    const std::size_t size = std::max(least, std::min(wanted, spare_));
    Pages pages(size, own_line);
    if (pages.start() == nullptr) {
      spare_ = 0;
      return false;
    }
    chunk_ = static_cast<char*>(chunks_.emplace_back(std::move(pages)).start());
    size_ = size;
    filled_ = 0;
    return true;
  }

  std::vector<Pages> chunks_;
  char* chunk_ = nullptr;
  std::size_t size_ = 0;
  std::size_t filled_ = 0;
  std::size_t used_ = 0;
  std::size_t spare_ = no_limit;
};

}  // namespace riposte::detail::mc

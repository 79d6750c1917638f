#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include <riposte/core/pages.hpp>

namespace riposte::detail::mc {

/// The alignment of what one thread writes often, to keep it off the others' cache lines.
inline constexpr std::size_t own_line = 128;

/// Hands out runs of objects that stay where they are, and frees them all at once.
template <class T>
class Arena {
 public:
  [[nodiscard]] std::size_t bytes() const { return placed_ * sizeof(T); }

  /// Makes sure that the next `count` calls of `place` give neighbours, and returns the first.
  /// Null if they would take more than `spare` bytes.
  [[nodiscard]] T* reserve(std::size_t count, std::size_t spare) {
    if (count * sizeof(T) > spare) return nullptr;
    if (chunks_.empty() || chunks_.back().capacity - chunks_.back().size < count) {
      const std::size_t wanted = std::clamp(bytes() * 64, smallest_chunk, largest_chunk);
      chunks_.emplace_back(std::max(count, std::min(wanted, spare) / sizeof(T)));
    }
    return chunks_.back().end();
  }

  template <class... Arguments>
  void place(Arguments&&... arguments) {
    Chunk& chunk = chunks_.back();
    std::construct_at(chunk.end(), std::forward<Arguments>(arguments)...);
    ++chunk.size;
    ++placed_;
  }

 private:
  static constexpr std::size_t smallest_chunk = std::size_t{256} << 10U;
  static constexpr std::size_t largest_chunk = std::size_t{128} << 20U;

  struct alignas(own_line) Chunk {
    Pages pages;
    std::size_t capacity;
    std::size_t size = 0;

    explicit Chunk(std::size_t count) : pages(count * sizeof(T)), capacity(count) {}
    Chunk(Chunk&& other) noexcept
        : pages(std::move(other.pages)),
          capacity(other.capacity),
          size(std::exchange(other.size, 0)) {}
    Chunk& operator=(Chunk&&) = delete;
    ~Chunk() { std::destroy_n(static_cast<T*>(pages.start()), size); }

    [[nodiscard]] T* end() const { return static_cast<T*>(pages.start()) + size; }
  };

  std::vector<Chunk> chunks_;
  std::size_t placed_ = 0;
};

}  // namespace riposte::detail::mc

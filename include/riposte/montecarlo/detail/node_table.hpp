#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

#include <riposte/core/detail/config.hpp>
#include <riposte/montecarlo/detail/arena.hpp>
#include <riposte/montecarlo/detail/spin_lock.hpp>

namespace riposte::detail::mc {

/// Finds a tree's nodes by their keys, which are well mixed and never 0. Each shard has its own
/// lock, so threads seldom wait. It holds untyped pointers, so that it is compiled once.
class NodeTable {
 public:
  [[nodiscard]] void* find(std::uint64_t key, bool is_shared) {
    Shard& shard = shard_of(key);
    const SpinLock::Guard guard(shard.lock, is_shared);
    return shard.size == 0 ? nullptr : shard.slot_for(key).node;
  }

  /// Returns the node that the key now names: `node`, unless another thread was quicker. If
  /// `arena` has no room for a larger table, the node is just not remembered.
  [[nodiscard]] void* insert(std::uint64_t key, void* node, Arena& arena, bool is_shared) {
    Shard& shard = shard_of(key);
    const SpinLock::Guard guard(shard.lock, is_shared);
    if (shard.count >= shard.size / 2 && !shard.grow(arena)) return node;
    Slot& slot = shard.slot_for(key);
    if (slot.node == nullptr) {
      slot = {key, node};
      ++shard.count;
    }
    return slot.node;
  }

 private:
  struct Slot {
    alignas(8) std::uint64_t key = 0;
    void* node = nullptr;
  };

  struct alignas(own_line) Shard {
    SpinLock lock;
    Slot* slots = nullptr;
    std::size_t size = 0;
    std::size_t count = 0;

    [[nodiscard]] Slot& slot_for(std::uint64_t key) const {
      auto at = static_cast<std::size_t>(key >> 8U & (size - 1));
      while (slots[at].key != 0 && slots[at].key != key) at = (at + 1) & (size - 1);
      return slots[at];
    }

    [[RIPOSTE_NOINLINE]] bool grow(Arena& arena) {
      const std::size_t larger = size == 0 ? 16 : 4 * size;
      Slot* const fresh = arena.take<Slot>(larger);
      if (fresh == nullptr) return false;
      for (std::size_t at = 0; at < larger; ++at) ::new (static_cast<void*>(fresh + at)) Slot;
      const Slot* const old = std::exchange(slots, fresh);
      for (std::size_t at = std::exchange(size, larger); at-- > 0;) {
        if (old[at].key != 0) slot_for(old[at].key) = old[at];
      }
      return true;
    }
  };

  [[nodiscard]] Shard& shard_of(std::uint64_t key) {
    return shards_[static_cast<std::size_t>(key >> 60U)];
  }

  std::array<Shard, 16> shards_;
};

}  // namespace riposte::detail::mc

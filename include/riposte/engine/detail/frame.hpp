#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <riposte/core/detail/config.hpp>
#include <riposte/engine/detail/move_order.hpp>

namespace riposte::detail::engine {

/// What the search keeps for one ply of the line that it is on. The parent sets the fields up to
/// `wants_line` before each call.
template <class Move>
struct Frame {
  explicit Frame(int own_ply) : ply(own_ply) {}

  int ply;
  /// The state's key in the table, where the parent knows it. Otherwise 0.
  std::uint64_t key = 0;
  /// Whether the parent has looked at the state, and found that its bounds do not settle it.
  bool looked_at = false;
  /// The `History::code` of the move that has led to the state.
  unsigned last_move = 0;
  /// Whether the state is on the principal variation, so that `line` must be filled.
  bool wants_line = false;
  /// Best play from the state, once its search has returned a value inside its window.
  std::vector<Move> line;
  /// The memory of the state's `MovePicker`.
  std::vector<Candidate<Move>> moves;

  /// Whether a value would be of no use without its line.
  template <class Rank>
  [[nodiscard]] bool needs_line(NodeValue<Rank> found, Window<Rank> window) const {
    return wants_line && window.holds(found.rank);
  }

  void set_line(const Move& move, const Frame& child) {
    line.clear();
    line.push_back(move);
    for (const Move& later : child.line) line.push_back(later);
  }
};

/// The frames of one thread. They stay in place and keep their memory, so a search allocates only
/// when it first goes deeper or wider than before.
template <class Move>
class FrameStack {
 public:
  [[nodiscard, RIPOSTE_INLINE]] Frame<Move>& operator[](int ply) {
    const auto index = static_cast<std::size_t>(ply);
    if (index >= frames_.size()) [[unlikely]]
      grow_to(index);
    return *frames_[index];
  }

  /// Whether an earlier frame has the key of this one. It remembers one ply for each few bits of a
  /// key, so it may overlook a cycle on its first round, but it never invents one.
  [[nodiscard, RIPOSTE_INLINE]] bool is_on_path(const Frame<Move>& frame) {
    std::uint16_t& last = last_ply_[static_cast<std::size_t>(frame.key % last_ply_.size())];
    if (last < frame.ply && frames_[last]->key == frame.key) return true;
    last = static_cast<std::uint16_t>(frame.ply);
    return false;
  }

 private:
  [[RIPOSTE_NOINLINE, RIPOSTE_COLD]] void grow_to(std::size_t index) {
    while (frames_.size() <= index) {
      frames_.push_back(std::make_unique<Frame<Move>>(static_cast<int>(frames_.size())));
    }
  }

  std::vector<std::unique_ptr<Frame<Move>>> frames_;
  std::array<std::uint16_t, 512> last_ply_{};
};

}  // namespace riposte::detail::engine

#pragma once

#include <riposte/core/detail/hide_macros.inc>

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include <riposte/core/bit_moves.hpp>
#include <riposte/core/detail/split_table.hpp>
#include <riposte/core/error.hpp>
#include <riposte/core/move_list.hpp>
#include <riposte/core/random.hpp>

namespace riposte {
namespace detail {

template <class Cards>
inline constexpr std::size_t pack_size = 0;

template <std::unsigned_integral Cards>
inline constexpr std::size_t pack_size<Cards> = std::numeric_limits<Cards>::digits;

template <std::size_t Size>
inline constexpr std::size_t pack_size<std::bitset<Size>> = Size;

}  // namespace detail

/// A bit for each card: an unsigned integer, or a `std::bitset` of up to 160 bits.
template <class Cards>
concept CardSet =
    detail::pack_size<Cards> > 0 && detail::pack_size<Cards> <= detail::SplitTable::most_cards;

namespace detail {

/// Cards that the same hands may hold form a class, and hands that may hold the same cards form a
/// group. A deal first draws how many of each class go to each group, and only then which ones.
template <CardSet Cards, std::size_t Hands>
class ConstrainedDeal {
 public:
  ConstrainedDeal(const Cards& cards, const std::array<int, Hands>& sizes,
                  const std::array<Cards, Hands>& cannot_hold)
      : sizes_(sizes) {
    int undealt = count(cards);
    for (std::size_t hand = 0; hand < Hands; ++hand) {
      if (sizes[hand] < 0 || sizes[hand] > undealt) {
        fail("deal: hand %d is to get %d cards, and %d are left for it", static_cast<int>(hand),
             sizes[hand], undealt);
      }
      undealt -= sizes[hand];
      if (sizes[hand] > 0) group_of_[hand] = join(sizes[hand], without(cards, cannot_hold[hand]));
    }
    if (undealt > 0) join(undealt, cards);
    classes_.push_back(cards);
    for (const Group& group : groups_) split_classes(group.allowed);
  }

  [[nodiscard]] std::optional<std::array<Cards, Hands>> draw(Rng& rng) && {
    std::array<Cards, Hands> hands{};
    if (groups_.empty()) return hands;
    if (!fill_groups(rng)) return std::nullopt;
    for (std::size_t hand = 0; hand < Hands; ++hand)
      hands[hand] = take(groups_[group_of_[hand]].held, sizes_[hand], rng);
    return hands;
  }

 private:
  static constexpr std::size_t most_cards = pack_size<Cards>;

  struct Group {
    int size;
    Cards allowed;
    Cards held{};
  };

  static Cards without(const Cards& cards, const Cards& others) {
    return static_cast<Cards>(cards & ~others);
  }

  static int count(const Cards& cards) {
    if constexpr (std::unsigned_integral<Cards>) {
      return std::popcount(cards);
    } else {
      return static_cast<int>(cards.count());
    }
  }

  /// Moves `wanted` random cards out of `pool`.
  static Cards take(Cards& pool, int wanted, Rng& rng) {
    if (wanted == 0) return {};
    if (wanted == count(pool)) return std::exchange(pool, {});
    std::array<std::uint8_t, most_cards> list;
    std::size_t size = 0;
    if constexpr (std::unsigned_integral<Cards>) {
      for (const std::uint8_t card : BitMoves<std::uint8_t, Cards>{pool}) list[size++] = card;
    } else {
      for (std::uint8_t card = 0; card < most_cards; ++card) {
        if (pool[card]) list[size++] = card;
      }
    }
    Cards taken{};
    for (; wanted > 0; --wanted) {
      std::uint8_t& card = list[rng.below(size)];
      taken |= static_cast<Cards>(Cards{1} << card);
      card = list[--size];
    }
    pool ^= taken;
    return taken;
  }

  std::size_t join(int size, const Cards& allowed) {
    std::size_t index = 0;
    while (index < groups_.size() && groups_[index].allowed != allowed) ++index;
    if (index == groups_.size()) groups_.push_back({0, allowed});
    groups_[index].size += size;
    return index;
  }

  void split_classes(const Cards& allowed) {
    for (std::size_t index = classes_.size(); index-- > 0;) {
      const Cards refused = without(classes_[index], allowed);
      if (refused == Cards{} || refused == classes_[index]) continue;
      classes_[index] ^= refused;
      classes_.push_back(refused);
    }
  }

  /// The work grows exponentially with the table's columns, so the shorter list supplies them.
  [[nodiscard]] bool rows_are_classes() const { return classes_.size() >= groups_.size(); }

  [[nodiscard]] std::pair<Cards&, Group&> cell(std::size_t row, std::size_t column) {
    if (rows_are_classes()) return {classes_[row], groups_[column]};
    return {classes_[column], groups_[row]};
  }

  [[nodiscard]] bool fill_groups(Rng& rng) {
    const std::size_t height = std::max(classes_.size(), groups_.size());
    const std::size_t width = std::min(classes_.size(), groups_.size());
    MoveList<SplitTable::Row, std::max(most_cards, Hands + 1)> rows;
    SplitTable::Counts columns{};
    for (std::size_t index = 0; index < height; ++index) {
      SplitTable::Row& row = rows.emplace_back(SplitTable::Row{.index = index});
      for (std::size_t column = 0; column < width; ++column) {
        const auto [cards, group] = cell(index, column);
        row.total = rows_are_classes() ? count(cards) : group.size;
        columns[column] = static_cast<std::uint8_t>(rows_are_classes() ? group.size : count(cards));
        if (without(cards, group.allowed) == Cards{}) row.open |= 1U << column;
      }
    }
    return SplitTable({rows.data(), rows.size()}, columns)
        .draw(rng, [&](std::size_t row, const SplitTable::Counts& entries) {
          for (std::size_t column = 0; column < width; ++column) {
            const auto [cards, group] = cell(row, column);
            group.held |= take(cards, entries[column], rng);
          }
        });
  }

  std::array<int, Hands> sizes_;
  std::array<std::size_t, Hands> group_of_{};
  /// The cards that no hand gets are one more hand, which may hold any.
  MoveList<Group, Hands + 1> groups_;
  MoveList<Cards, most_cards> classes_;
};

}  // namespace detail

/// Deals `sizes[h]` of `cards` to each hand `h`, and none of them in `cannot_hold[h]`. Every such
/// deal is equally likely; the result is empty if there is none. Cards may be left over.
template <CardSet Cards, std::size_t Hands>
  requires(Hands < detail::SplitTable::most_columns)
[[nodiscard]] std::optional<std::array<Cards, Hands>> deal(
    const Cards& cards, const std::array<int, Hands>& sizes,
    const std::array<Cards, Hands>& cannot_hold, Rng& rng) {
  return detail::ConstrainedDeal<Cards, Hands>(cards, sizes, cannot_hold).draw(rng);
}

}  // namespace riposte

#include <riposte/core/detail/restore_macros.inc>

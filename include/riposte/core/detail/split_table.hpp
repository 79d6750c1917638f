#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <utility>

#include <riposte/core/bit_moves.hpp>
#include <riposte/core/detail/config.hpp>
#include <riposte/core/error.hpp>
#include <riposte/core/random.hpp>

namespace riposte::detail {

/// A random contingency table with structural zeros: each row splits its total among the columns
/// that are open to it, and each column gets its own total. A table is drawn with a weight of
/// 1 / (the product of its entries' factorials), in proportion to the deals that it stands for.
class SplitTable {
 public:
  static constexpr std::size_t most_columns = 16;
  /// 1 / 160! is still a normal `double`.
  static constexpr std::size_t most_cards = 160;

  using Counts = std::array<std::uint8_t, most_columns>;

  struct Row {
    std::size_t index = 0;
    int total = 0;
    /// A bit for each column.
    unsigned open = 0;
  };

  /// The rows' totals and the columns' have the same sum. There is at least one row.
  SplitTable(std::span<Row> rows, const Counts& columns) : rows_(rows), room_(columns) {
    for (std::size_t column = 0; column < most_columns; ++column) {
      if (columns[column] > 0) in_use_ |= 1U << column;
    }
    // The last row takes what is left, so its splits are never listed.
    const auto choices = [](const Row& row) {
      return std::pair(std::popcount(row.open), row.total);
    };
    std::swap(*std::ranges::max_element(rows, {}, choices), rows.back());
  }

  /// Calls `take(index, entries)` for each row, or returns false if there is no such table.
  [[nodiscard]] bool draw(Rng& rng, const auto& take) {
    [[maybe_unused]] const DoublePrecision precision{};
    double whole = weight(0);
    if (whole == 0) return false;
    for (std::size_t row = 0; row + 1 < rows_.size(); ++row) {
      Counts entries = room_;
      // The sum repeats the one that gave `whole`, so it is sure to pass the target.
      const double target = rounded(rng.unit() * whole);
      double sum = 0;
      for_each_split(row, [&](double own) {
        whole = weight(row + 1);
        sum += rounded(own * whole);
        return sum > target;
      });
      for (const std::size_t column : Columns{in_use_}) entries[column] -= room_[column];
      take(rows_[row].index, entries);
    }
    take(rows_.back().index, room_);
    return true;
  }

 private:
  using Columns = BitMoves<std::size_t, unsigned>;

  /// A small table is counted sooner than a hash map is filled.
  static constexpr std::int64_t steps_without_memo = 300;
  static constexpr std::int64_t most_steps = 20'000'000;

  static constexpr std::array<double, most_cards + 1> inverse_factorials = [] {
    std::array<double, most_cards + 1> table{1};
    for (std::size_t n = 1; n <= most_cards; ++n) table[n] = table[n - 1] / static_cast<double>(n);
    return table;
  }();

  /// Of all the ways in which this row and those after it can fill the room that is left.
  [[nodiscard]] double weight(std::size_t row) {
    if (++steps_ > most_steps) fail("deal: the constraints are too varied to count the deals");
    if (row + 1 == rows_.size()) return last_weight();
    if (steps_ <= steps_without_memo) return summed_weight(row);
    // The room's sum tells the row.
    std::uint64_t key = 0;
    for (const std::size_t column : Columns{in_use_})
      key = key * (totals_[column] + 1U) + room_[column];
    if (const auto known = memo_.find(key); known != memo_.end()) return known->second;
    return memo_.emplace(key, summed_weight(row)).first->second;
  }

  [[nodiscard]] double summed_weight(std::size_t row) {
    double sum = 0;
    for_each_split(row, [&](double own) {
      sum += rounded(own * weight(row + 1));
      return false;
    });
    return sum;
  }

  /// The last row has no choice.
  [[nodiscard]] double last_weight() const {
    for (const std::size_t column : Columns{in_use_ & ~rows_.back().open}) {
      if (room_[column] > 0) return 0;
    }
    double product = 1;
    for (const std::size_t column : Columns{in_use_}) product *= inverse_factorials[room_[column]];
    return product;
  }

  /// Calls `visit(weight)` with each split of a row taken from the room. If that returns true, the
  /// split stays taken and is the last.
  void for_each_split(std::size_t row, const auto& visit) {
    const unsigned open = rows_[row].open & in_use_;
    int room = 0;
    for (const std::size_t column : Columns{open}) room += room_[column];
    if (room >= rows_[row].total) split(open, rows_[row].total, room, 1, visit);
  }

  /// The `open` columns have `room` in all, which is at least `left`.
  bool split(unsigned open, int left, int room, double product, const auto& visit) {
    if (left == 0) return visit(product);
    std::uint8_t& here = room_[static_cast<std::size_t>(std::countr_zero(open))];
    const int before = here;
    const int elsewhere = room - before;
    for (int entry = std::max(left - elsewhere, 0); entry <= std::min(left, before); ++entry) {
      here = static_cast<std::uint8_t>(before - entry);
      const double with_entry = product * inverse_factorials[static_cast<std::size_t>(entry)];
      if (split(open & (open - 1), left - entry, elsewhere, with_entry, visit)) return true;
    }
    here = static_cast<std::uint8_t>(before);
    return false;
  }

  std::span<Row> rows_;
  Counts room_;
  Counts totals_ = room_;
  unsigned in_use_ = 0;
  std::int64_t steps_ = 0;
  std::unordered_map<std::uint64_t, double> memo_;
};

}  // namespace riposte::detail

#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include <riposte/core/error.hpp>
#include <riposte/tools/match_record.hpp>

// A match as CSV. Every row says which format and match it belongs to, so rows can be joined and
// sorted freely. The last column is a word, so a row that was cut short cannot pass for whole.
namespace riposte {

inline constexpr std::string_view match_format = "riposte-match-1";
inline constexpr std::string_view match_header =
    "format,setting,a,b,seed,teams,games_per_deal,game,seat,score,a_moves,a_ns,b_moves,b_ns,result";

inline constexpr std::int64_t max_match_games = 1'000'000'000;

namespace detail {

inline constexpr std::array<std::string_view, 4> result_words{"win", "loss", "draw", "unfinished"};

/// A quoted field on one line. An apostrophe keeps a spreadsheet from taking it for a formula or
/// a number.
[[nodiscard]] inline std::string csv_text(std::string_view text) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  std::string field = text.empty() || is_letter(text.front()) ? "\"" : "\"'";
  for (const char c : text) {
    if (c == '"') field += '"';
    field += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return field + '"';
}

[[nodiscard]] inline std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

/// The fields of a line, less any empty ones at its end. Its first separator is the one in use.
[[nodiscard]] inline std::vector<std::string> csv_fields(std::string_view line) {
  const std::size_t found = line.find_first_of(",;\t");
  const char separator = found == std::string_view::npos ? ',' : line[found];
  std::vector<std::string> fields(1);
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"' && !(quoted && line.substr(at + 1).starts_with('"'))) {
      quoted = !quoted;
    } else if (line[at] == separator && !quoted) {
      fields.emplace_back();
    } else {
      fields.back() += line[at];
      if (line[at] == '"') ++at;
    }
  }
  if (quoted) fail("a quotation mark is not closed");
  for (std::string& field : fields) field = std::string(trimmed(field));
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

/// Reads the fields of one row from left to right.
class RowCursor {
 public:
  RowCursor(const std::vector<std::string>& fields, const std::vector<std::string>& columns)
      : fields_(fields), columns_(columns) {
    if (fields.front() != match_format) {
      throw Error(fields.front().starts_with("riposte-match-")
                      ? "the format is " + fields.front() + ", but this version reads only " +
                            std::string(match_format)
                      : "expected a row that starts with " + std::string(match_format) +
                            ", or the header " + std::string(match_header) + ", in UTF-8");
    }
    if (fields.size() != columns.size()) {
      throw Error("the row has " + std::to_string(fields.size()) + " fields, not " +
                  std::to_string(columns.size()));
    }
  }

  [[nodiscard]] std::string text() {
    const std::string& field = fields_[++at_];
    return field.substr(field.starts_with('\'') ? 1 : 0);
  }

  template <class T>
  [[nodiscard]] T number(T least, T most) {
    const std::string& field = fields_[++at_];
    T value{};
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
    if (error != std::errc{} || end != field.data() + field.size()) refuse("a plain number");
    if (!(value >= least && value <= most)) refuse("in range");
    return value;
  }

  [[nodiscard]] GameResult result() {
    const auto* word = std::ranges::find(result_words, fields_[++at_]);
    if (word == result_words.end()) refuse("win, loss, draw or unfinished");
    return static_cast<GameResult>(word - result_words.begin());
  }

 private:
  [[noreturn]] void refuse(const char* expected) const {
    throw Error(columns_[at_] + " is '" + fields_[at_].substr(0, 40) + "', which is not " +
                expected);
  }

  const std::vector<std::string>& fields_;
  const std::vector<std::string>& columns_;
  std::size_t at_ = 0;
};

}  // namespace detail

/// One line of CSV, without its line break.
[[nodiscard]] inline std::string match_row(const MatchIdentity& match, const GameRecord& game) {
  std::string row(match_format);
  for (const std::string& text : {match.setting, match.names[0], match.names[1]}) {
    row += ',' + detail::csv_text(text);
  }
  const auto append = [&](auto... numbers) {
    std::array<char, 32> digits{};
    char* const first = digits.data();
    ((row += ',', row.append(first, std::to_chars(first, first + digits.size(), numbers).ptr)),
     ...);
  };
  append(match.seed, match.teams, match.games_per_deal, game.index, game.seat, game.score);
  for (const Effort& effort : game.effort) append(effort.moves, effort.nanoseconds);
  return (row += ',').append(detail::result_words[static_cast<std::size_t>(game.result)]);
}

/// Puts a match together again from its rows, in any order and from any number of files.
class MatchMerger {
 public:
  /// Reads the whole of a file. `source` names it in messages.
  void add(std::string_view text, std::string source) {
    sources_.push_back(std::move(source));
    for (Place place{sources_.size() - 1, 1}; !text.empty(); ++place.line) {
      if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
      const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
      text.remove_prefix(line.size());
      text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
      try {
        add_line(line, place);
      } catch (const Error& error) {
        throw Error(name(place) + ": " + error.what());
      }
    }
  }

  /// Throws if there is no row, or two for one game.
  [[nodiscard]] MatchRecord merged() const {
    if (rows_.empty()) detail::fail("there are no rows to merge");
    std::vector<std::pair<std::int64_t, std::size_t>> order;
    order.reserve(rows_.size());
    for (const Row& row : rows_) order.emplace_back(row.game.index, order.size());
    std::ranges::sort(order);
    MatchRecord match{.identity = identity_};
    const Row* previous = nullptr;
    for (const auto& [index, at] : order) {
      if (previous != nullptr && previous->game.index == index) {
        throw Error(name(rows_[at].place) + ": game " + std::to_string(index) + " is also at " +
                    name(previous->place));
      }
      previous = &rows_[at];
      match.games.push_back(previous->game);
    }
    return match;
  }

 private:
  struct Place {
    std::size_t source;
    std::size_t line;
  };
  struct Row {
    GameRecord game;
    Place place;
  };

  [[nodiscard]] std::string name(Place place) const {
    return sources_[place.source] + ':' + std::to_string(place.line);
  }

  void add_line(std::string_view line, Place place) {
    const std::vector<std::string> fields = detail::csv_fields(line);
    if (fields.empty() || fields == columns_) return;
    constexpr int most_players = 1 << 20;
    constexpr std::int64_t most_effort = std::int64_t{1} << 62;
    constexpr double infinity = std::numeric_limits<double>::infinity();
    detail::RowCursor row(fields, columns_);
    const MatchIdentity identity{row.text(),
                                 {row.text(), row.text()},
                                 row.number<std::uint64_t>(0, ~std::uint64_t{0}),
                                 row.number(1, most_players),
                                 row.number(1, most_players)};
    GameRecord game{.index = row.number<std::int64_t>(0, 2 * max_match_games),
                    .seat = row.number(0, most_players),
                    .score = row.number(-infinity, infinity)};
    for (Effort& effort : game.effort) {
      // The ranges shrink, so that no total overflows.
      effort = {row.number<std::int64_t>(0, most_effort - spent_.moves),
                row.number<std::int64_t>(0, most_effort - spent_.nanoseconds)};
      spent_ = {spent_.moves + effort.moves, spent_.nanoseconds + effort.nanoseconds};
    }
    game.result = row.result();
    if (rows_.empty()) identity_ = identity;
    if (identity != identity_) {
      throw Error("this row and " + name(rows_.front().place) +
                  " are of different matches: " + difference(identity) + " is not the same");
    }
    rows_.push_back({game, place});
  }

  [[nodiscard]] const char* difference(const MatchIdentity& other) const {
    if (other.setting != identity_.setting) return "the setting";
    if (other.names != identity_.names) return "a player";
    return other.seed != identity_.seed ? "the seed" : "the seating";
  }

  std::vector<std::string> columns_ = detail::csv_fields(match_header);
  std::vector<std::string> sources_;
  MatchIdentity identity_;
  std::vector<Row> rows_;
  Effort spent_;
};

}  // namespace riposte

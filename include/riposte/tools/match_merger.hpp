#pragma once

#include <algorithm>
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
#include <riposte/tools/match_rows.hpp>

// These classes are templates only so that a program which merges nothing does not compile them.
namespace riposte {
namespace detail {

/// Reads the lines of one file. Its columns are `match_header`'s until a header says otherwise.
template <class Text = std::string>
class RowReader {
 public:
  /// False at a header or a blank line. Otherwise the row's fields can be asked for by column.
  [[nodiscard]] bool read(std::string_view line) {
    fields_ = split(line);
    if (fields_.empty()) return false;
    const std::size_t at = place("format");
    if (at >= fields_.size() || !fields_[at].starts_with("riposte-match-")) {
      read_header();
      return false;
    }
    if (fields_[at] != match_format) {
      throw Error("the format is " + fields_[at].substr(0, 40) + ", but this version reads only " +
                  Text(match_format));
    }
    if (fields_.size() > columns_.size()) throw Error("the row has more fields than columns");
    return true;
  }

  [[nodiscard]] Text text(const Text& column) const {
    return field(column).substr(field(column).starts_with('\'') ? 1 : 0);
  }

  template <class T>
  [[nodiscard]] T number(const Text& column, T least, T most) const {
    const Text& digits = field(column);
    T value{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc{} || end != digits.data() + digits.size()) {
      refuse(column, "a plain number");
    }
    if (!(value >= least && value <= most)) refuse(column, "in range");
    return value;
  }

  [[nodiscard]] GameResult result() const {
    for (std::size_t index = 0; index < result_words.size(); ++index) {
      if (lower_case(field("result")) == result_words[index]) return static_cast<GameResult>(index);
    }
    refuse("result", "win, loss, draw or unfinished");
  }

 private:
  /// The fields of a line, less any empty ones at its end. Its first separator is the one in use.
  [[nodiscard]] static std::vector<Text> split(std::string_view line) {
    const std::size_t found = line.find_first_of(",;\t");
    const char separator = found == std::string_view::npos ? ',' : line[found];
    std::vector<Text> fields(1);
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
    for (Text& field : fields) {
      field.erase(field.find_last_not_of(' ') + 1).erase(0, field.find_first_not_of(' '));
    }
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    return fields;
  }

  [[nodiscard]] static Text lower_case(Text text) {
    for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return text;
  }

  void read_header() {
    columns_.clear();
    for (const Text& name : fields_) columns_.push_back(lower_case(name));
    if (place("format") == columns_.size()) {
      throw Error("expected a row of " + Text(match_format) + ", or the header " +
                  Text(match_header) + ", in UTF-8");
    }
    for (const Text& name : split(match_header)) {
      if (std::count(columns_.begin(), columns_.end(), name) != 1) {
        throw Error("the header must have one column '" + name + "'");
      }
    }
  }

  [[nodiscard]] std::size_t place(const Text& column) const {
    return static_cast<std::size_t>(std::find(columns_.begin(), columns_.end(), column) -
                                    columns_.begin());
  }

  [[nodiscard]] const Text& field(const Text& column) const {
    const std::size_t at = place(column);
    if (at >= fields_.size()) throw Error("the row ends before its column '" + column + "'");
    return fields_[at];
  }

  [[noreturn]] void refuse(const Text& column, const char* expected) const {
    throw Error(column + " is '" + field(column).substr(0, 40) + "', which is not " + expected);
  }

  std::vector<Text> columns_ = split(match_header);
  std::vector<Text> fields_;
};

}  // namespace detail

/// Puts a match together again from its rows, in any order and from any number of files.
template <class Text = std::string>
class MatchMerger {
 public:
  /// Reads the whole of a file. `source` names it in messages.
  void add(std::string_view text, Text source) {
    sources_.push_back(std::move(source));
    detail::RowReader<Text> reader;
    for (Place place{sources_.size() - 1, 1}; !text.empty(); ++place.line) {
      if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
      const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
      text.remove_prefix(line.size());
      text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
      try {
        if (reader.read(line)) add_row(reader, place);
      } catch (const Error& error) {
        throw Error(name(place) + ": " + error.what());
      }
    }
  }

  /// Throws if there is no row, or two for one game.
  [[nodiscard]] MatchRecord merged() const {
    if (rows_.empty()) detail::fail("there are no rows to merge");
    std::vector<const Row*> order;
    order.reserve(rows_.size());
    for (const Row& row : rows_) order.push_back(&row);
    std::sort(order.begin(), order.end(), [](const Row* one, const Row* other) {
      return one->game.index != other->game.index ? one->game.index < other->game.index
                                                  : one < other;
    });
    MatchRecord match{.identity = identity_};
    const Row* previous = nullptr;
    for (const Row* const row : order) {
      if (previous != nullptr && previous->game.index == row->game.index) {
        throw Error(name(row->place) + ": game " + std::to_string(row->game.index) +
                    " is also at " + name(previous->place));
      }
      match.games.push_back(row->game);
      previous = row;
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

  [[nodiscard]] Text name(Place place) const {
    return sources_[place.source] + ':' + std::to_string(place.line);
  }

  void add_row(const detail::RowReader<Text>& row, Place place) {
    constexpr int most_players = 1 << 20;
    constexpr std::int64_t none = 0;
    constexpr std::int64_t most_effort = std::int64_t{1} << 62;
    constexpr double infinity = std::numeric_limits<double>::infinity();
    MatchIdentity identity;
    identity.setting = row.text("setting");
    identity.names[0] = row.text("a");
    identity.names[1] = row.text("b");
    identity.seed = row.number("seed", std::uint64_t{0}, ~std::uint64_t{0});
    identity.teams = row.number("teams", 1, most_players);
    identity.games_per_deal = row.number("games_per_deal", 1, most_players);
    const auto effort = [&](const Text& side) {
      // The ranges shrink, so that no total overflows.
      const Effort read{row.number(side + "_moves", none, most_effort - spent_.moves),
                        row.number(side + "_ns", none, most_effort - spent_.nanoseconds)};
      spent_ += read;
      return read;
    };
    const GameRecord game{.index = row.number("game", none, 2 * max_match_games),
                          .seat = row.number("seat", 0, most_players),
                          .result = row.result(),
                          .score = row.number("score", -infinity, infinity),
                          .effort = {effort("a"), effort("b")}};
    if (rows_.empty()) {
      identity_ = identity;
    } else if (const char* const part = difference(identity, game)) {
      throw Error("this row and " + name(rows_.front().place) +
                  " are of different matches: " + part + " is not the same");
    }
    rows_.push_back({game, place});
  }

  /// What sets a row apart from the first one's match, or null.
  [[nodiscard]] const char* difference(const MatchIdentity& other, const GameRecord& game) const {
    if (other.setting != identity_.setting) return "the setting";
    if (other.names != identity_.names) return "a player";
    if (other.seed != identity_.seed) return "the seed";
    const bool has_moved = other.games_per_deal == 1 && game.seat != rows_.front().game.seat;
    return other != identity_ || has_moved ? "the seating" : nullptr;
  }

  std::vector<Text> sources_;
  MatchIdentity identity_;
  std::vector<Row> rows_;
  Effort spent_;
};

}  // namespace riposte

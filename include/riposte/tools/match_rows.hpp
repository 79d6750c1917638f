#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>

#include <riposte/tools/match_record.hpp>

// A match as CSV. Every row says which format and match it belongs to, so rows can be joined and
// sorted freely. The last column is a word, so a row that was cut short cannot pass for whole.
namespace riposte {

/// People keep rows. A change to what a column means needs a new number here, and `MatchMerger`
/// must go on reading the old ones.
inline constexpr std::string_view match_format = "riposte-match-1";
inline constexpr std::string_view match_header =
    "format,setting,a,b,seed,teams,games_per_deal,game,seat,score,a_moves,a_ns,b_moves,b_ns,result";

namespace detail {

inline constexpr std::array<const char*, 4> result_words{"win", "loss", "draw", "unfinished"};

/// A quoted field on one line. An apostrophe keeps a spreadsheet from taking it for a formula or
/// a number.
[[nodiscard]] inline std::string csv_text(std::string_view text) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  std::string field = text.empty() || is_letter(text.front()) ? "\"" : "\"'";
  for (const char c : text) {
    if (c == '"') field += '"';
    field += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return field += '"';
}

/// The shortest text that reads back as the same number.
[[nodiscard]] inline std::string csv_number(double number) {
  std::array<char, 32> digits{};
  std::to_chars(&digits.front(), &digits.back(), number);
  return digits.data();
}

}  // namespace detail

/// One line of CSV, without its line break.
[[nodiscard]] inline std::string match_row(const MatchIdentity& match, const GameRecord& game) {
  using detail::csv_text, std::to_string;
  std::string row(match_format);
  for (const std::string& field :
       {csv_text(match.setting), csv_text(match.names[0]), csv_text(match.names[1]),
        to_string(match.seed), to_string(match.teams), to_string(match.games_per_deal),
        to_string(game.index), to_string(game.seat), detail::csv_number(game.score),
        to_string(game.effort[0].moves), to_string(game.effort[0].nanoseconds),
        to_string(game.effort[1].moves), to_string(game.effort[1].nanoseconds)}) {
    (row += ',') += field;
  }
  return (row += ',') += detail::result_words[static_cast<std::size_t>(game.result)];
}

}  // namespace riposte

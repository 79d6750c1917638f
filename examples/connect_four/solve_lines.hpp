#pragma once

#include <chrono>
#include <cstddef>
#include <istream>
#include <ostream>
#include <stdexcept>
#include <string>

#include <fmt/core.h>

#include <riposte/engine/engine.hpp>

#include "connect_four/notation.hpp"

namespace connect_four {

/// The first word of a line. A comma or a semicolon ends it too, and quotes or a byte order mark
/// around it are dropped, since spreadsheets save lists so.
[[nodiscard]] inline std::string moves_in(const std::string& line) {
  const std::size_t first = line.find_first_not_of(" \t\"\xEF\xBB\xBF");
  if (first == std::string::npos) return {};
  return line.substr(first, line.find_first_of(" \t\",;", first + 1) - first);
}

/// A line may end in LF, CRLF or CR.
inline bool next_line(std::istream& in, std::string& line) {
  line.clear();
  for (char byte = 0; in.get(byte); line += byte) {
    if (byte == '\r' && in.peek() == '\n') in.get();
    if (byte == '\r' || byte == '\n') return true;
  }
  return !line.empty();
}

/// Prints `moves score successors microseconds` for each line of `in`, each from an empty table.
/// A bad line goes to `errors`, and makes the result false.
inline bool solve_lines(riposte::Engine<ConnectFour>& engine, std::istream& in, std::ostream& out,
                        std::ostream& errors) {
  bool all_good = true;
  std::string line;
  for (std::size_t number = 1; next_line(in, line); ++number) {
    const std::string moves = moves_in(line);
    if (moves.empty()) continue;
    try {
      const Position position = position_after(moves);
      if (position.lost) throw std::runtime_error("the game is already over");
      const riposte::Seconds start = riposte::steady_time();
      engine.clear();
      const auto solved = engine.solve(position, {.line = false});
      const std::chrono::duration<double, std::micro> time = riposte::steady_time() - start;
      out << fmt::format("{} {} {} {:.0f}\n", moves, solved.value / ConnectFour::point,
                         solved.stats.expanded, time.count());
    } catch (const std::runtime_error& error) {
      errors << fmt::format("connect_four: line {}: {}\n", number, error.what());
      all_good = false;
    }
  }
  return all_good;
}

}  // namespace connect_four

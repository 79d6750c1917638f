#pragma once

#include <cstdint>
#include <string>

#include <riposte/tools/match.hpp>

#include "common/command_line.hpp"

namespace examples {

/// The flags and the printing of a match, which every driver shares: --games, --first, --threads,
/// --sprt, --rows and --merge.
class MatchCommand {
 public:
  /// `command_line` fills this object when it is parsed.
  MatchCommand(CommandLine& command_line, std::int64_t default_games);
  MatchCommand(const MatchCommand&) = delete;
  MatchCommand& operator=(const MatchCommand&) = delete;

  /// Whether --merge was given, in which case `merge` is all there is to do.
  [[nodiscard]] bool merges() const { return !merge_.empty(); }

  /// Whether standard output is for rows alone.
  [[nodiscard]] bool prints_rows() const { return rows_; }

  /// Prints the summary of the rows in the file after --merge and in `more_files`.
  void merge(Arguments more_files = {}) const;

  /// The driver's own options, completed by the flags.
  [[nodiscard]] riposte::MatchOptions options(riposte::MatchOptions own) const;

  /// Prints the summary, unless the rows were printed instead.
  void report(const riposte::MatchRecord& match) const;

 private:
  std::int64_t games_;
  std::int64_t first_ = 0;
  std::int64_t threads_ = 1;
  std::string sprt_;
  bool rows_ = false;
  std::string merge_;
};

}  // namespace examples

#include "common/match_command.hpp"

#include <iostream>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>

#include "common/streams.hpp"
#include "common/terminal.hpp"

namespace examples {
namespace {

std::optional<riposte::Sprt> parse_sprt(const std::string& text) {
  if (text.empty()) return std::nullopt;
  riposte::Sprt sprt;
  char comma = 0;
  std::istringstream in(text);
  if (!(in >> sprt.elo0 >> comma >> sprt.elo1) || comma != ',' || in >> comma ||
      sprt.elo0 >= sprt.elo1) {
    throw std::runtime_error(fmt::format(
        "--sprt is '{}'; it must be two Elo differences, the lower first, such as 0,10", text));
  }
  return sprt;
}

void print_test(const riposte::MatchSummary& summary, const riposte::Sprt& sprt) {
  const auto [llr, verdict] = summary.test(sprt);
  const std::string said =
      verdict == riposte::Verdict::undecided
          ? "undecided"
          : fmt::format("accepted {} Elo",
                        verdict == riposte::Verdict::elo1 ? sprt.elo1 : sprt.elo0);
  print("Sequential test of {} against {} Elo: {} (LLR {:.2f}, bounds {:.2f} and {:.2f})\n",
        sprt.elo0, sprt.elo1, said, llr.value, llr.lower, llr.upper);
}

void print_summary(const riposte::MatchRecord& match, const std::optional<riposte::Sprt>& sprt) {
  const riposte::MatchIdentity& identity = match.identity;
  const riposte::MatchSummary summary(match);
  // From one seat, the sides play different games, and there is no strength to compare.
  const bool compares = identity.games_per_deal > 1;
  print("Match: {} against {}, seed {}{}{}\n", identity.names[0], identity.names[1], identity.seed,
        identity.setting.empty() ? "" : ", ", identity.setting);
  print("Games: {}\nWins: {}\nLosses: {}\n", summary.games(), summary.wins(), summary.losses());
  if (summary.draws() > 0) print("Draws: {}\n", summary.draws());
  if (summary.unfinished() > 0) print("Unfinished: {}\n", summary.unfinished());
  const std::int64_t first = match.games.front().index;
  if (first > 0) print("First game: {}\n", first);
  if (summary.missing() > 0) {
    print("Missing: {} of games {} to {}\n", summary.missing(), first, match.games.back().index);
  }
  const riposte::Estimate rate = summary.win_rate();
  print("Win rate: {:.1f}% (95% interval {:.1f}% to {:.1f}%)\n", 100 * rate.value, 100 * rate.lower,
        100 * rate.upper);
  const riposte::Estimate score = summary.mean_score_interval();
  if (compares) {
    const riposte::Estimate elo = summary.elo();
    print("Elo difference: {:+.0f} (95% interval {:+.0f} to {:+.0f})\n", elo.value, elo.lower,
          elo.upper);
    print("Mean score: {:.2f} (95% interval {:.2f} to {:.2f})\n", score.value, score.lower,
          score.upper);
    print("Mean ms per move: {:.4f} for {}, {:.4f} for {}\n", summary.effort()[0].ms_per_move(),
          identity.names[0], summary.effort()[1].ms_per_move(), identity.names[1]);
  } else {
    print("Mean score: {:.2f}\nMean ms per move: {:.4f}\n", score.value,
          summary.effort()[0].ms_per_move());
    print("95% interval of the mean score: {:.2f} to {:.2f}\n", score.lower, score.upper);
  }
  if (sprt) print_test(summary, *sprt);
}

}  // namespace

MatchCommand::MatchCommand(CommandLine& command_line, std::int64_t default_games)
    : games_(default_games) {
  command_line.number("games", games_, 1, riposte::max_match_games, "games to play")
      .number("first", first_, 0, riposte::max_match_games,
              "index of the first game, to play a match in parts")
      .number("threads", threads_, 1, riposte::max_threads, "games to play at once")
      .text("sprt", sprt_, "ELO0,ELO1: stop once a sequential test tells them apart")
      .flag("rows", rows_, "print a CSV row for each game instead of the summary")
      .text("merge", merge_, "play nothing; summarise the rows in this file (- is standard input)");
}

void MatchCommand::merge(Arguments more_files) const {
  std::vector<std::string> files(more_files.begin(), more_files.end());
  if (merges()) files.insert(files.begin(), merge_);
  if (files.empty()) files.emplace_back("-");
  riposte::MatchMerger merger;
  for (const std::string& file : files) {
    if (file == "-") {
      merger.add(std::cin, "standard input");
    } else {
      merger.add(InputFile(file).stream(), file);
    }
  }
  const riposte::MatchRecord match = merger.merged();
  if (rows_) {
    print("{}\n", riposte::match_header);
    for (const auto& game : match.games) print("{}\n", match_row(match.identity, game));
  }
  report(match);
}

riposte::MatchOptions MatchCommand::options(riposte::MatchOptions own) const {
  own.games = games_;
  own.first = first_;
  own.threads = threads_;
  own.sprt = parse_sprt(sprt_);
  if (rows_) own.rows = &std::cout;
  if (is_terminal(stderr) && !(rows_ && is_terminal(stdout))) own.progress = &std::cerr;
  return own;
}

void MatchCommand::report(const riposte::MatchRecord& match) const {
  if (!rows_) print_summary(match, parse_sprt(sprt_));
}

}  // namespace examples

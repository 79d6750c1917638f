#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include <riposte/engine/engine.hpp>
#include <riposte/tools/play_against.hpp>

#include "common/command_line.hpp"
#include "connect_four/notation.hpp"
#include "connect_four/solve_lines.hpp"

namespace {

using namespace connect_four;

int run(examples::Arguments arguments) {
  const bool solves = !arguments.empty() && arguments.front() == "solve";
  std::int64_t threads = 1;
  std::int64_t table_mb = 64;
  std::int64_t milliseconds = 1000;
  bool second = false;
  examples::CommandLine command_line(
      "connect_four [OPTIONS]        play against the engine\n"
      "connect_four solve [OPTIONS]  read lines of moves, such as 4453, and print for each\n"
      "                              moves score successors microseconds");
  command_line.number("threads", threads, 1, riposte::max_threads, "threads to search on")
      .number("table", table_mb, 0, 1 << 20, "most MiB for the table");
  if (!solves) {
    command_line.number("time", milliseconds, 0, examples::any_number, "milliseconds for a move")
        .flag("second", second, "let the engine move first");
  }
  if (!command_line.parse(arguments.subspan(solves ? 1 : 0))) return EXIT_SUCCESS;

  riposte::Engine engine{ConnectFour{}, {.threads = threads, .table_mb = table_mb}};
  if (solves)
    return solve_lines(engine, std::cin, std::cout, std::cerr) ? EXIT_SUCCESS : EXIT_FAILURE;
  const auto think = [&](const Position& position) {
    return engine.search(position, {.time = std::chrono::milliseconds{milliseconds}});
  };
  riposte::play_against(ShownConnectFour{}, {}, think, std::cin, std::cout,
                        {.person = second ? 1 : 0});
  return EXIT_SUCCESS;
}

}  // namespace

int main(int argc, char** argv) { return examples::run_program("connect_four", argc, argv, run); }

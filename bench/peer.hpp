#pragma once

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace bench {

/// A nameless file. Unlike a pipe it never fills up, so neither side has to wait for the other.
class Spool {
 public:
  explicit Spool(std::string_view text = "") {
    if (!file_ || std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size() ||
        std::fseek(file_.get(), 0, SEEK_SET) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
    }
  }

  [[nodiscard]] int descriptor() const { return fileno(file_.get()); }

  [[nodiscard]] std::string text() const {
    std::string all(static_cast<std::size_t>(lseek(descriptor(), 0, SEEK_END)), '\0');
    if (pread(descriptor(), all.data(), all.size(), 0) != std::ssize(all)) {
      throw std::runtime_error("cannot read a temporary file");
    }
    return all;
  }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

/// All that the program `peer` prints, given `arguments` and `input` on its standard input. No
/// shell is involved. Throws if the program cannot start or does not succeed.
inline std::string ask(const std::string& peer, std::vector<std::string> arguments,
                       std::string_view input = "") {
  arguments.insert(arguments.begin(), peer);
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);

  const Spool question(input);
  const Spool answer;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, question.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, answer.descriptor(), STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, peer.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + peer);

  int status = 0;
  if (waitpid(child, &status, 0) != child || status != 0) {
    throw std::runtime_error(peer + " failed");
  }
  return answer.text();
}

}  // namespace bench

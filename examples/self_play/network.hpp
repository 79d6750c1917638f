#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "connect_four/bitboard.hpp"

namespace self_play {

/// A Connect Four network, run by ONNX Runtime. docs/self-play.md describes its tensors.
class Network {
 public:
  /// The mover's stones and then the other's, each column by column from the bottom left.
  static constexpr std::size_t board_size = std::size_t{2} * connect_four::cell_count;
  static constexpr std::size_t policy_size = connect_four::columns;

  struct Output {
    /// One for each board, for the player to move.
    std::vector<float> values;
    /// `policy_size` for each board.
    std::vector<float> priors;
  };

  /// Loads `model` or, if that is empty, makes an untrained one. Writes it to `copy`, if given.
  Network(const std::filesystem::path& model, const std::filesystem::path& copy);
  ~Network();

  /// Several threads may call it at once.
  [[nodiscard]] Output run(std::span<float> boards) const;

 private:
  struct Runtime;
  std::unique_ptr<Runtime> runtime_;
};

}  // namespace self_play

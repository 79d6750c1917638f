#pragma once

#include <string_view>

#include <riposte/core/error.hpp>

namespace games {

/// Whether `call` throws a `riposte::Error` whose message holds `words`.
bool fails_with(std::string_view words, const auto& call) {
  try {
    static_cast<void>(call());
  } catch (const riposte::Error& error) {
    return std::string_view(error.what()).find(words) != std::string_view::npos;
  }
  return false;
}

}  // namespace games

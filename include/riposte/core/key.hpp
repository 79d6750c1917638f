#pragma once

#include <cstdint>

#include <riposte/core/optional_members.hpp>

namespace riposte {

/// A game whose positions can be named, so that a search can recognise them.
template <class G>
concept KeyedGame = GameConcept<G> && (HasKey<G> || HasSymmetricKey<G>);

/// The name under which a search remembers `state`.
template <KeyedGame G>
[[nodiscard]] constexpr std::uint64_t position_key(const G& game, const StateOf<G>& state) {
  if constexpr (HasSymmetricKey<G>) {
    return static_cast<std::uint64_t>(game.symmetric_key(state));
  } else {
    return static_cast<std::uint64_t>(game.key(state));
  }
}

}  // namespace riposte

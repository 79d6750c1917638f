#pragma once

#include <iosfwd>

#include "crazy_eights/players.hpp"

namespace crazy_eights {

/// One game between a person, who is player 0, and the computer. It returns when the game ends,
/// the person quits or the input runs out; nothing else that they type ends it.
void play_interactively(const Computer& computer, riposte::Seed seed, std::istream& in,
                        std::ostream& out);

}  // namespace crazy_eights

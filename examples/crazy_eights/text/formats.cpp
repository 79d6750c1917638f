#include "crazy_eights/text/formats.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "crazy_eights/text/names.hpp"
#include "crazy_eights/text/tuple.hpp"
#include "crazy_eights/text/typed_move.hpp"

namespace crazy_eights {
namespace {

/// A part of the input, with the name that messages call it by, such as "history[3]".
class Field {
 public:
  Field(const Literal& literal, std::string name) : literal_(literal), name_(std::move(name)) {}

  [[nodiscard]] const std::string& name() const { return name_; }

  template <class... Values>
  [[noreturn]] void refuse(fmt::format_string<Values...> message, Values&&... values) const {
    crazy_eights::refuse("column {}, {}: {}", literal_.column, name_,
                         fmt::format(message, std::forward<Values>(values)...));
  }

  [[nodiscard]] std::vector<Field> items() const {
    if (literal_.number) refuse("expected a list, but found the number {}", *literal_.number);
    std::vector<Field> fields;
    fields.reserve(literal_.items.size());
    for (const Literal& item : literal_.items) {
      fields.emplace_back(item, fmt::format("{}[{}]", name_, fields.size()));
    }
    return fields;
  }

  /// The members of a tuple, which must be as many as `names`.
  [[nodiscard]] std::vector<Field> members(std::initializer_list<const char*> names,
                                           std::string_view prefix = "") const {
    if (literal_.items.size() != names.size()) {
      refuse("expected the {} items ({}), but found {}", names.size(), fmt::join(names, ", "),
             literal_.number ? "a number" : std::to_string(literal_.items.size()));
    }
    std::vector<Field> fields;
    for (const char* name : names) {
      fields.emplace_back(literal_.items[fields.size()], fmt::format("{}{}", prefix, name));
    }
    return fields;
  }

  /// One of 0 .. count-1.
  [[nodiscard]] int number(int count, std::string_view what) const {
    if (!literal_.number) refuse("expected {}, but found a list", what);
    const int value = *literal_.number;
    if (value < 0 || value >= count) {
      refuse("{} is out of range: {} is 0-{}", value, what, count - 1);
    }
    return value;
  }

  [[nodiscard]] Card card() const { return number(card_count, "a card"); }
  [[nodiscard]] int suit() const { return number(suit_count, "a suit"); }

 private:
  const Literal& literal_;
  std::string name_;
};

std::string described(Card card) { return fmt::format("card {} ({})", card, card_name(card)); }

/// Where each card has been listed, so that none is listed twice.
class Register {
 public:
  void add(Card card, const Field& field) {
    std::string& place = places_[static_cast<std::size_t>(card)];
    if (!place.empty()) field.refuse("{} is repeated: it is also {}", described(card), place);
    place = field.name();
    cards_ |= just(card);
  }

  /// Adds a hand or the deck.
  std::vector<Card> add_all(const Field& list) {
    std::vector<Card> cards;
    for (const Field& item : list.items()) add(cards.emplace_back(item.card()), item);
    if (cards.empty()) list.refuse("it is empty, so the game is over");
    return cards;
  }

  void add_hand(const Field& list, Table& table, Player player) {
    const std::vector<Card> cards = add_all(list);
    for (const Card card : cards) table.hand(player) |= just(card);
    table.sizes[Table::seat(player)] = static_cast<std::uint8_t>(cards.size());
  }

  [[nodiscard]] Cards cards() const { return cards_; }

 private:
  std::array<std::string, card_count> places_;
  Cards cards_ = 0;
};

Move checked_play(Card card, int suit, const Field& field) {
  if (rank_of(card) != eight && suit != suit_of(card)) {
    field.refuse("the suit must be {}, not {}: {} is no eight", suit_of(card), suit,
                 described(card));
  }
  return play_of(card, suit);
}

/// A move as it is written.
struct Quadruple {
  Player player = 0;
  Card card = 0;
  int suit = 0;
  int picked_up = 0;

  explicit Quadruple(const Field& field) {
    const auto parts =
        field.members({"player", "face_up_card", "suit", "cards_picked_up"}, field.name() + '.');
    player = parts[0].number(2, "a player");
    picked_up = parts[3].number(card_count, "a pick-up");
    if (picked_up > 0) return;
    card = parts[1].card();
    suit = parts[2].suit();
  }
};

/// Empty if the card may be played by whoever holds it.
std::string obstacle(const Table& table, Move play) {
  if ((table.playable() & bit_of(play)) != 0) return {};
  if (table.debt == queen_penalty) return "nothing answers the queen of spades: pick up five";
  if (table.debt > 0) {
    return fmt::format("only a two answers a two: play one or pick up {}", table.debt);
  }
  const Play& top = about(table.top);
  return fmt::format("the {} matches neither the suit ({}) nor the rank ({}), and is no eight",
                     card_name(about(play).card), suit_name(top.suit),
                     rank_name(rank_of(top.card)));
}

/// The move of a quadruple, checked against all of the table but the hands.
Move checked_move(const Field& field, const Table& table) {
  const Quadruple written(field);
  if (written.player != table.turn) {
    field.refuse("it is the turn of player {}, not {}", table.turn, written.player);
  }
  if (written.picked_up > 0) {
    const int due = std::max<int>(table.debt, 1);
    if (written.picked_up != due && written.picked_up != table.pick_up_size()) {
      field.refuse("a pick-up here is {}, not {}", counted_cards(table.pick_up_size()),
                   written.picked_up);
    }
    return Move::pick_up;
  }
  const Move play = checked_play(written.card, written.suit, field);
  if (const std::string why = obstacle(table, play); !why.empty()) field.refuse("{}", why);
  return play;
}

std::vector<Field> entries_of(const Field& history) {
  std::vector<Field> entries = history.items();
  if (entries.empty()) history.refuse("it is empty, but must begin with the first card turned up");
  if (Quadruple(entries.front()).picked_up != 0) {
    entries.front().refuse("it must show the first card turned up, not a pick-up");
  }
  return entries;
}

std::vector<Field> partial_state_members(const Field& field) {
  return field.members({"face_up_card", "suit", "hand", "history"});
}

/// Follows a history from the deal, and registers the cards that it shows.
View replayed(const Field& history, Register& seen) {
  const std::vector<Field> entries = entries_of(history);
  const Quadruple first(entries.front());
  if (first.suit != suit_of(first.card)) {
    entries.front().refuse("the suit must be {}, not {}: the first card means its own suit",
                           suit_of(first.card), first.suit);
  }
  seen.add(first.card, entries.front());
  Table table{.top = play_of(first.card), .turn = static_cast<std::uint8_t>(1 - first.player)};
  History moves(table);
  for (const Field& entry : std::span(entries).subspan(1)) {
    const Move move = checked_move(entry, table);
    if (move != Move::pick_up) seen.add(about(move).card, entry);
    table.witness(move);
    moves.push(move);
    if (table.is_over()) {
      entry.refuse("it empties {}, so the game is over",
                   table.deck_size == 0 ? "the deck" : "a hand");
    }
  }
  return {.table = table, .viewer = table.turn, .history = moves};
}

View read_partial_state(const Field& field) {
  const auto parts = partial_state_members(field);
  const Card face_up = parts[0].card();
  const int suit = parts[1].suit();
  Register seen;
  View view = replayed(parts[3], seen);
  const Play& top = about(view.table.top);
  if (face_up != top.card) {
    parts[0].refuse("it is {}, but the history leaves {} face up", face_up, described(top.card));
  }
  if (suit != top.suit) {
    parts[1].refuse("it is {}, but the history leaves suit {} to follow", suit, top.suit);
  }
  const int size = view.table.size(view.viewer);
  seen.add_hand(parts[2], view.table, view.viewer);
  if (view.table.size(view.viewer) != size) {
    parts[2].refuse("it has {}, but by the history player {} is to move and holds {}",
                    counted_cards(view.table.size(view.viewer)), view.viewer, size);
  }
  view.unseen = ~seen.cards();
  return view;
}

/// A state's history need not be a whole game, so only the turn and the debt are taken from it.
Table turn_and_debt(const Field& history) {
  Table table;
  for (bool first = true; const Field& entry : entries_of(history)) {
    const Quadruple written(entry);
    const Play& play = about(play_of(written.card));
    const bool acts = !std::exchange(first, false) && written.picked_up == 0;
    const int passed_on =
        play.penalty == two_penalty && table.debt != queen_penalty ? table.debt : 0;
    table.debt = static_cast<std::uint8_t>(acts ? passed_on + play.penalty : 0);
    table.turn = static_cast<std::uint8_t>(written.player ^ (!acts || play.passes_turn ? 1 : 0));
    if (table.debt > most_debt) entry.refuse("it is a fifth two in a row");
  }
  return table;
}

State read_state(const Field& field) {
  const auto outer = field.members({"deck", "other_hand", "partial_state"});
  const auto inner = partial_state_members(outer[2]);
  State state{.table = turn_and_debt(inner[3]), .history = {}};
  Table& table = state.table;
  table.top = checked_play(inner[0].card(), inner[1].suit(), inner[1]);
  Register listed;
  listed.add(inner[0].card(), inner[0]);
  const std::vector<Card> deck = listed.add_all(outer[0]);
  listed.add_hand(outer[1], table, table.other());
  listed.add_hand(inner[2], table, table.turn);
  std::ranges::reverse_copy(deck, state.deck.begin());
  table.deck_size = static_cast<std::uint8_t>(deck.size());
  state.history = History(table);
  return state;
}

std::string write_cards(Cards cards) {
  std::vector<Card> listed;
  for_each_card(cards, [&](Card card) { listed.push_back(card); });
  return fmt::format("[{}]", fmt::join(listed, ", "));
}

std::string write_play(Player player, Move play) {
  return fmt::format("({}, {}, {}, 0)", player, about(play).card, about(play).suit);
}

}  // namespace

std::optional<Position> read_position(std::string_view text) {
  LiteralReader reader(text);
  if (reader.at_end()) return std::nullopt;
  const Literal whole = reader.read();
  if (whole.items.size() == 3) return read_state({whole, "state"});
  if (whole.items.size() == 4) return read_partial_state({whole, "partial_state"});
  refuse(
      "expected a partial_state (face_up_card, suit, hand, history) or a state (deck, other_hand, "
      "partial_state), but found {}",
      whole.number ? "a number" : fmt::format("{} items", whole.items.size()));
}

Move read_move(std::string_view text, const Table& table) {
  const bool is_tuple =
      text.find_first_of("([") != std::string_view::npos || std::ranges::count(text, ',') > 1;
  const Move move = is_tuple ? checked_move({LiteralReader(text).read(), "move"}, table)
                             : TypedMoveReader(text).read();
  if (move == Move::pick_up) return move;
  if ((table.hand(table.turn) & bit_of(move)) == 0) {
    refuse("you do not hold the {}", card_name(about(move).card));
  }
  if (const std::string why = obstacle(table, move); !why.empty()) refuse("{}", why);
  return move;
}

std::string write_move(const Table& table, Move move) {
  if (move != Move::pick_up) return write_play(table.turn, move);
  return fmt::format("({}, 0, 0, {})", table.turn, table.pick_up_size());
}

std::string write_history(const History& history) {
  Table table = history.opening();
  std::vector entries{write_play(table.other(), table.top)};
  for (const Move move : history.moves()) {
    entries.push_back(write_move(table, move));
    table.witness(move);
  }
  return fmt::format("[{}]", fmt::join(entries, ", "));
}

std::string write_partial_state(const View& view) {
  const Play& top = about(view.table.top);
  return fmt::format("({}, {}, {}, {})", top.card, top.suit,
                     write_cards(view.table.hand(view.viewer)), write_history(view.history));
}

std::string write_state(const State& state) {
  const Table& table = state.table;
  return fmt::format(
      "([{}], {}, {})", fmt::join(state.deck.rend() - table.deck_size, state.deck.rend(), ", "),
      write_cards(table.hand(table.other())), write_partial_state(Game{}.view(state, table.turn)));
}

}  // namespace crazy_eights

#pragma once

#include <riposte/core/detail/hide_macros.inc>

#include <bit>
#include <climits>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <ranges>
#include <tuple>
#include <type_traits>

#include <riposte/core/detail/config.hpp>
#include <riposte/core/optional_members.hpp>
#include <riposte/core/random.hpp>
#include <riposte/core/reflection.hpp>

namespace riposte {
namespace detail {

/// A type whose bytes are its value: no padding, and no parts to follow.
template <class T>
concept PlainBytes = !Compound<T> && std::has_unique_object_representations_v<T>;

template <class T>
using IsKeyPart = std::bool_constant<PlainBytes<T> || std::floating_point<T> || std::is_empty_v<T>>;

/// Packs fields into words and mixes only between words, so up to 64 bits make an exact key.
class KeyBuilder {
 public:
  [[nodiscard]] std::uint64_t key() const { return mixed_ ^ word_; }

  template <class T>
  void add(const T& value) {
    if constexpr (std::floating_point<T>) {
      add_real(value);
    } else if constexpr (PlainBytes<T>) {
      add_bytes(&value, sizeof(T));
    } else if constexpr (Record<T>) {
      std::apply([this](const auto&... field) { (this->add(field), ...); }, detail::fields(value));
    } else if constexpr (Container<T>) {
      add_elements(value);
    } else if constexpr (Optional<T>) {
      add(value.has_value());
      if (value) add(*value);
    } else if constexpr (Variant<T>) {
      add(static_cast<std::uint16_t>(value.index()));
      visit([this](const auto& held) { this->add(held); }, value);
    }
  }

 private:
  template <std::floating_point T>
  void add_real(T value) {
    if constexpr (sizeof(T) > sizeof(double)) {  // Its bytes include padding.
      const auto rounded = static_cast<double>(value);
      add_real(rounded);
      if (rounded != value) add_real(static_cast<double>(value - rounded));
    } else {
      const T unsigned_zero = value == 0 ? T{} : value;
      add_bytes(&unsigned_zero, sizeof(T));
    }
  }

  template <Container T>
  void add_elements(const T& elements) {
    using Element = std::ranges::range_value_t<const T>;
    const auto count = static_cast<std::size_t>(std::ranges::distance(elements));
    if constexpr (!std::is_array_v<T> && !requires { std::tuple_size<T>::value; }) {
      add(static_cast<std::uint32_t>(count));
    }
    if constexpr (UnorderedContainer<T>) {
      std::uint64_t sum = 0;
      for (const Element& element : elements) {
        KeyBuilder alone;
        alone.add(element);
        sum += mix(alone.key() + offset);
      }
      add(sum);
    } else if constexpr (std::ranges::contiguous_range<const T> && PlainBytes<Element>) {
      add_bytes(std::ranges::data(elements), count * sizeof(Element));
    } else {
      for (const Element& element : elements) add(element);
    }
  }

  [[RIPOSTE_INLINE]] void add_bytes(const void* first, std::size_t count) {
    const auto* bytes = static_cast<const unsigned char*>(first);
    for (; count > word_size; count -= word_size, bytes += word_size) add_word(bytes, word_size);
    if (count > 0) add_word(bytes, count);
  }

  [[RIPOSTE_INLINE]] void add_word(const unsigned char* bytes, std::size_t count) {
    if (used_ + count > word_size) {
      mixed_ = mix(key() + offset);
      word_ = 0;
      used_ = 0;
    }
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes, count);
    word_ |= std::endian::native == std::endian::little ? bits << (CHAR_BIT * used_)
                                                        : bits >> (CHAR_BIT * used_);
    used_ += count;
  }

  static constexpr std::size_t word_size = sizeof(std::uint64_t);
  // `mix` leaves 0 as it is, which would let leading zeros vanish.
  static constexpr std::uint64_t offset = 0x2545f4914f6cdd1dU;

  std::uint64_t mixed_ = 0;
  std::uint64_t word_ = 0;
  std::size_t used_ = 0;
};

}  // namespace detail

/// Numbers, enums and structs without padding, and described structs, containers, tuples,
/// optionals and variants of those.
template <class T>
concept Keyable = detail::is_made_of<detail::IsKeyPart, T>();

/// A key made from all the parts of `value`.
template <Keyable T>
[[nodiscard]] std::uint64_t key_of(const T& value) {
  detail::KeyBuilder builder;
  builder.add(value);
  return builder.key();
}

/// A game that needs no `key`, because its `State` is described through Boost.Hana.
template <class G>
concept HasDescribedKey = Described<StateOf<G>> && Keyable<StateOf<G>>;

/// A game whose positions can be named, so that a search can recognise them.
template <class G>
concept KeyedGame = GameConcept<G> && (HasKey<G> || HasSymmetricKey<G> || HasDescribedKey<G>);

/// The name under which a search remembers `state`.
template <KeyedGame G>
[[nodiscard]] constexpr std::uint64_t position_key(const G& game, const StateOf<G>& state) {
  if constexpr (HasSymmetricKey<G>) {
    return static_cast<std::uint64_t>(game.symmetric_key(state));
  } else if constexpr (HasKey<G>) {
    return static_cast<std::uint64_t>(game.key(state));
  } else {
    return riposte::key_of(state);
  }
}

/// A game whose information sets can be named, so that a search can tell what a player knows.
template <class G>
concept KeyedViews = GameConcept<G> && HasView<G> && (HasViewKey<G> || Keyable<ViewOf<G>>);

/// The name under which a search remembers `view`.
template <KeyedViews G>
[[nodiscard]] std::uint64_t view_key([[maybe_unused]] const G& game, const ViewOf<G>& view) {
  if constexpr (HasViewKey<G>) {
    return static_cast<std::uint64_t>(game.view_key(view));
  } else {
    return riposte::key_of(view);
  }
}

}  // namespace riposte

#include <riposte/core/detail/restore_macros.inc>

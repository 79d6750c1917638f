#pragma once

#include <cstddef>
#include <vector>

namespace riposte::detail {

/// Lists for a recursion to borrow, one for each level. They keep their memory, so a search
/// allocates only when it first goes deeper or wider than before.
template <class T>
class Scratch {
 public:
  /// A list on loan until the end of the scope.
  class Loan {
   public:
    template <class Fill>
    Loan(Scratch& owner, const Fill& fill) : owner_(owner) {
      if (owner.lent_ == owner.lists_.size()) owner.lists_.emplace_back();
      std::vector<T>& list = owner.lists_[owner.lent_];
      list.clear();
      fill(list);
      first_ = list.data();
      size_ = list.size();
      ++owner.lent_;
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() { --owner_.lent_; }

    [[nodiscard]] T* begin() const { return first_; }
    [[nodiscard]] T* end() const { return first_ + size_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] T& operator[](std::size_t index) const { return first_[index]; }

   private:
    Scratch& owner_;
    T* first_;
    std::size_t size_;
  };

  /// `fill` is handed an empty `std::vector<T>`, and must not borrow from this scratch itself.
  template <class Fill>
  [[nodiscard]] Loan borrow(const Fill& fill) {
    return {*this, fill};
  }

 private:
  std::vector<std::vector<T>> lists_;
  std::size_t lent_ = 0;
};

}  // namespace riposte::detail

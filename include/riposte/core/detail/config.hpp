#pragma once

// All that is particular to a compiler or a system. Every choice ends in standard C++20, which is
// what an unknown platform gets, and what defining RIPOSTE_STANDARD_CPP asks for.

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <type_traits>
#include <version>

#ifndef RIPOSTE_STANDARD_CPP
#if defined(__GNUC__) || defined(__clang__)
#define RIPOSTE_GNU
#elif defined(_MSC_VER)
#define RIPOSTE_MSVC
#include <intrin.h>
#endif
#if defined(_WIN32)
#define RIPOSTE_WINDOWS
#include <process.h>
#elif defined(__unix__) || defined(__APPLE__)
#define RIPOSTE_POSIX
#include <pthread.h>
#endif
#if defined(__EMSCRIPTEN__)
#define RIPOSTE_EMSCRIPTEN
#include <emscripten/heap.h>
#include <emscripten/stack.h>
#include <malloc.h>
#elif defined(__linux__)
#define RIPOSTE_LINUX
#include <sched.h>
#include <sys/mman.h>
#endif
#endif

#if !defined(RIPOSTE_WINDOWS) && !defined(RIPOSTE_POSIX)
#include <thread>
#endif

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define RIPOSTE_HAS_EXCEPTIONS
#endif

// These go inside [[ ]], but for RIPOSTE_INLINE_LAMBDA, which follows a lambda's parameters.
// Without the optimiser, forced inlining makes frames so large that a deep line cannot fit.
#if defined(RIPOSTE_GNU) && defined(__OPTIMIZE__)
#define RIPOSTE_INLINE gnu::always_inline
#define RIPOSTE_NOINLINE gnu::noinline
#define RIPOSTE_FLATTEN gnu::flatten
#define RIPOSTE_COLD gnu::cold
#define RIPOSTE_INLINE_LAMBDA __attribute__((always_inline))
#elif defined(RIPOSTE_MSVC)
#define RIPOSTE_INLINE msvc::forceinline
#define RIPOSTE_NOINLINE msvc::noinline
#define RIPOSTE_FLATTEN  // msvc::flatten is documented for blocks only.
#define RIPOSTE_COLD
#define RIPOSTE_INLINE_LAMBDA [[msvc::forceinline]]
#else
#define RIPOSTE_INLINE
#define RIPOSTE_NOINLINE
#define RIPOSTE_FLATTEN
#define RIPOSTE_COLD
#define RIPOSTE_INLINE_LAMBDA
#endif

#if __has_cpp_attribute(msvc::no_unique_address)
#define RIPOSTE_NO_UNIQUE_ADDRESS msvc::no_unique_address
#else
#define RIPOSTE_NO_UNIQUE_ADDRESS no_unique_address
#endif

#if defined(RIPOSTE_WINDOWS)
// Declared as <windows.h> does, because including it would fill the user's program with macros.
extern "C" {
#ifdef _WIN64
__declspec(dllimport) void __stdcall GetCurrentThreadStackLimits(std::uint64_t*, std::uint64_t*);
#else
__declspec(dllimport) void __stdcall GetCurrentThreadStackLimits(unsigned long*, unsigned long*);
#endif
__declspec(dllimport) unsigned long __stdcall WaitForSingleObject(void*, unsigned long);
__declspec(dllimport) int __stdcall CloseHandle(void*);
}
#elif defined(RIPOSTE_EMSCRIPTEN)
extern "C" void _emscripten_stack_restore(std::uintptr_t top);
extern "C" [[gnu::weak]] struct mallinfo mallinfo();  // Not every allocator has it.
#endif

namespace riposte::detail {

// The processor

#if defined(RIPOSTE_GNU) && defined(__SIZEOF_INT128__) && !defined(_MSC_VER)
#define RIPOSTE_HAS_INT128
__extension__ using NativeInt128 = __int128;
__extension__ using NativeUint128 = unsigned __int128;
#endif

[[noreturn, RIPOSTE_INLINE]] inline void unreachable() {
#if defined(RIPOSTE_GNU)
  __builtin_unreachable();
#elif defined(RIPOSTE_MSVC)
  __assume(false);
#else
  std::abort();
#endif
}

[[RIPOSTE_INLINE]] inline void prefetch([[maybe_unused]] const void* address) {
#if defined(RIPOSTE_GNU)
  __builtin_prefetch(address);
#elif defined(RIPOSTE_MSVC) && (defined(_M_ARM64) || defined(_M_ARM64EC))
  __prefetch(address);
#elif defined(RIPOSTE_MSVC) && (defined(_M_X64) || defined(_M_IX86))
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

/// The place of the set bit of `mask` that has `rank` set bits below it.
[[nodiscard, RIPOSTE_INLINE]] inline int nth_set_bit(std::uint64_t mask, std::size_t rank) {
#if defined(RIPOSTE_GNU) && defined(__BMI2__) && defined(__x86_64__)
  return std::countr_zero(__builtin_ia32_pdep_di(std::uint64_t{1} << rank, mask));
#elif defined(RIPOSTE_MSVC) && defined(__AVX2__) && defined(_M_X64)
  return std::countr_zero(_pdep_u64(std::uint64_t{1} << rank, mask));
#else
  for (; rank > 0; --rank) mask &= mask - 1;
  return std::countr_zero(mask);
#endif
}

/// `value`, rounded to its type here and now. A compiler may otherwise fuse a product with the sum
/// that it feeds, or keep a `float`'s extra digits on the x87, and a seed would play differently.
template <std::floating_point T>
[[nodiscard, RIPOSTE_INLINE]] inline T rounded(T value) {
#if defined(RIPOSTE_GNU) && defined(__SSE2_MATH__)
#if defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__)
  if constexpr (sizeof(T) <= sizeof(double)) __asm__("" : "+x"(value));
#endif
#elif defined(RIPOSTE_GNU) && defined(__aarch64__)
  __asm__("" : "+w"(value));
#elif !defined(RIPOSTE_MSVC) && !defined(__wasm__)
  const volatile T stored = value;
  value = stored;
#endif
  return value;
}

#if defined(RIPOSTE_GNU) && (defined(__SSE2_MATH__) || defined(__aarch64__))
#define RIPOSTE_HAS_VECTORS
using NativeFloats = float __attribute__((vector_size(16)));

[[nodiscard, RIPOSTE_INLINE]] inline NativeFloats rounded_lanes(NativeFloats values) {
#ifdef __aarch64__
  __asm__("" : "+w"(values));
#else
  __asm__("" : "+x"(values));
#endif
  return values;
}
#endif

/// While it lives, the x87 rounds to a `double`'s digits, as every other processor does.
class DoublePrecision {
#if defined(RIPOSTE_GNU) && defined(__i386__) && !defined(__SSE2_MATH__)
 public:
  DoublePrecision() {
    __asm__ volatile("fnstcw %0" : "=m"(before_));
    set(static_cast<std::uint16_t>((before_ & ~0x300U) | 0x200U));
  }
  DoublePrecision(const DoublePrecision&) = delete;
  ~DoublePrecision() { set(before_); }

 private:
  static void set(std::uint16_t control) { __asm__ volatile("fldcw %0" ::"m"(control) : "memory"); }
  std::uint16_t before_;
#endif
};

// The heap

#ifdef RIPOSTE_LINUX
inline constexpr bool has_huge_pages = true;
inline void ask_for_huge_pages(void* start, std::size_t bytes) {
  madvise(start, bytes, MADV_HUGEPAGE);
}
#else
inline constexpr bool has_huge_pages = false;
inline void ask_for_huge_pages(void* /*start*/, std::size_t /*bytes*/) {}
#endif

/// Whether it is safe to ask for `bytes`. Emscripten aborts where others return null, and its heap
/// is small, so there as much again is left for the rest of the program.
[[nodiscard]] inline bool heap_can_spare([[maybe_unused]] std::size_t bytes) {
#ifdef RIPOSTE_EMSCRIPTEN
  const std::size_t unclaimed = emscripten_get_heap_max() - *emscripten_get_sbrk_ptr();
  return bytes <= unclaimed / 2 ||
         (&mallinfo != nullptr && bytes <= (unclaimed + std::size_t(mallinfo().keepcost)) / 2);
#else
  return true;
#endif
}

// The stack

/// An address near the top of the stack, which grows downwards.
[[nodiscard, RIPOSTE_INLINE]] inline std::uintptr_t stack_position() {
#if defined(RIPOSTE_GNU)
  return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
#elif defined(RIPOSTE_MSVC)
  return reinterpret_cast<std::uintptr_t>(_AddressOfReturnAddress());
#else
  const char local = 0;
  return std::bit_cast<std::uintptr_t>(&local);
#endif
}

/// The addresses of this thread's stack. Both are 0 where the system does not tell.
struct StackExtent {
  std::uintptr_t low = 0;
  std::uintptr_t high = 0;
};

[[nodiscard]] inline StackExtent stack_extent() {
#if defined(RIPOSTE_WINDOWS)
  std::conditional_t<sizeof(void*) == 8, std::uint64_t, unsigned long> low = 0, high = 0;
  GetCurrentThreadStackLimits(&low, &high);
  return {low, high};
#elif defined(RIPOSTE_EMSCRIPTEN)
  return {emscripten_stack_get_end(), emscripten_stack_get_base()};
#elif defined(RIPOSTE_POSIX) && defined(__APPLE__)
  const auto high = reinterpret_cast<std::uintptr_t>(pthread_get_stackaddr_np(pthread_self()));
  return {high - pthread_get_stacksize_np(pthread_self()), high};
#elif defined(RIPOSTE_LINUX)
  // Asking takes longer than a small search.
  static thread_local const StackExtent extent = []() -> StackExtent {
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
    void* start = nullptr;
    std::size_t size = 0;
    pthread_attr_getstack(&attributes, &start, &size);
    pthread_attr_destroy(&attributes);
    const auto low = reinterpret_cast<std::uintptr_t>(start);
    return {low, low + size};
  }();
  return extent;
#else
  return {};
#endif
}

/// `stack_reserve` is room for the game's own calls, and for changing stack or reporting an error.
/// `largest_stack` is the most to ask for at once: Emscripten takes it all from the heap, and a
/// `std::thread` cannot be asked.
#if defined(RIPOSTE_EMSCRIPTEN)
inline constexpr std::size_t stack_reserve = std::size_t{24} << 10U;
#else
inline constexpr std::size_t stack_reserve = std::size_t{48} << 10U;
#endif
#if defined(RIPOSTE_WINDOWS) || (defined(RIPOSTE_POSIX) && !defined(RIPOSTE_EMSCRIPTEN))
inline constexpr std::size_t largest_stack = std::size_t{1} << 30U;
#else
inline constexpr std::size_t largest_stack = std::size_t{256} << 10U;
#endif

/// How many moves deep a recursion may go. WebAssembly's calls use up a second stack, the host's,
/// which can be neither measured nor exchanged.
#if defined(__wasm__) && defined(__OPTIMIZE__)
inline constexpr int longest_recursion = 1200;
#elif defined(__wasm__)
inline constexpr int longest_recursion = 400;
#else
inline constexpr int longest_recursion = 4000;
#endif

// Threads

#if defined(__wasm__) && !defined(_REENTRANT) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// What a thread runs. It must not throw.
using Routine = void* (*)(void* argument);

/// A thread with a stack of a chosen size, which `std::thread` does not offer. Destroying it waits
/// for it to end.
class Thread {
 public:
  Thread() = default;
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread() {
    if (started_) join();
  }

  [[nodiscard]] bool is_started() const { return started_; }

  /// False if the system has no thread to give.
  [[nodiscard]] bool start(std::size_t stack_bytes, Routine run, void* argument) {
    started_ = heap_can_spare(stack_bytes) && create(stack_bytes, run, argument);
    return started_;
  }

  /// Linux often starts a thread on its creator's core and leaves it there for milliseconds. This
  /// moves it off once, and then lets it run anywhere again.
  void send_to_another_core() const {
#if defined(RIPOSTE_LINUX) && !defined(__ANDROID__)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t others = allowed;
    CPU_CLR(static_cast<std::size_t>(sched_getcpu()), &others);
    pthread_setaffinity_np(handle_, sizeof others, &others);
    pthread_setaffinity_np(handle_, sizeof allowed, &allowed);
#endif
  }

 private:
#if defined(RIPOSTE_WINDOWS)
  bool create(std::size_t stack_bytes, Routine run, void* argument) {
    constexpr unsigned size_is_a_reservation = 0x10000;
    run_ = run;
    argument_ = argument;
    handle_ = reinterpret_cast<void*>(_beginthreadex(nullptr, static_cast<unsigned>(stack_bytes),
                                                     enter, this, size_is_a_reservation, nullptr));
    return handle_ != nullptr;
  }
  static unsigned __stdcall enter(void* self) {
    static_cast<Thread*>(self)->run_(static_cast<Thread*>(self)->argument_);
    return 0;
  }
  void join() const {
    constexpr unsigned long for_ever = 0xffffffff;
    WaitForSingleObject(handle_, for_ever);
    CloseHandle(handle_);
  }
  void* handle_ = nullptr;
  Routine run_ = nullptr;
  void* argument_ = nullptr;
#elif defined(RIPOSTE_POSIX)
  bool create(std::size_t stack_bytes, Routine run, void* argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    const bool created = pthread_attr_setstacksize(&attributes, stack_bytes) == 0 &&
                         pthread_create(&handle_, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return created;
  }
  void join() const { pthread_join(handle_, nullptr); }
  pthread_t handle_{};
#else
  bool create(std::size_t /*stack_bytes*/, Routine run, void* argument) {
    handle_ = std::thread(run, argument);
    return true;
  }
  void join() { handle_.join(); }
  std::thread handle_;
#endif
  bool started_ = false;
};

/// Runs `run(argument)` on a new stack, and waits for it. False if there is none to be had.
[[nodiscard]] inline bool call_on_new_stack(std::size_t bytes, Routine run, void* argument) {
#ifdef RIPOSTE_EMSCRIPTEN
  // There may be no threads, and a page's main thread cannot wait for one to start. But this stack
  // is ordinary memory, so it can be exchanged.
  char* const low = heap_can_spare(bytes) ? static_cast<char*>(memalign(16, bytes)) : nullptr;
  if (low == nullptr) return false;
  const StackExtent old = stack_extent();
  const std::uintptr_t top = emscripten_stack_get_current();
  const volatile Routine apart = run;  // Inlined, its frame would be on the old stack.
  emscripten_stack_set_limits(low + bytes, low);
  _emscripten_stack_restore(reinterpret_cast<std::uintptr_t>(low + bytes));
  apart(argument);
  emscripten_stack_set_limits(reinterpret_cast<void*>(old.high), reinterpret_cast<void*>(old.low));
  _emscripten_stack_restore(top);
  free(low);
  return true;
#else
  return Thread().start(bytes, run, argument);
#endif
}

}  // namespace riposte::detail

#pragma once

#include <cstddef>
#include <exception>
#include <functional>

namespace tilewright {

/// Runs `work` for 0 to count - 1 on up to `jobs` threads. Items start in order, which is what bounds the
/// walk's memory. The first exception stops the rest from starting, and is rethrown.
void parallel_for(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

/// The cores that this process may use.
int default_jobs();

/// Makes parallel_for throw Interrupted once the items in hand are done. Safe in a signal handler.
void request_stop() noexcept;

[[nodiscard]] bool is_stop_requested() noexcept;
/// Clears a requested stop, for a command such as --watch that normally ends that way and then has work to
/// do.
void accept_stop() noexcept;

class Interrupted : public std::exception {};

}  // namespace tilewright

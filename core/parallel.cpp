#include "core/parallel.hpp"

#include <fmt/core.h>
#include <opencv2/core/utility.hpp>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

#include "core/error.hpp"

namespace tilewright {
namespace {

std::atomic<bool> stop_requested{false};

/// Our threads already fill the cores; OpenCV's own would break the promise of --jobs.
void keep_opencv_on_the_calling_thread() {
  static std::once_flag once;
  std::call_once(once, [] { cv::setNumThreads(0); });
}

}  // namespace

void parallel_for(std::size_t count, int jobs, const std::function<void(std::size_t)>& work) {
  keep_opencv_on_the_calling_thread();
  std::atomic<std::size_t> next{0};
  std::once_flag failed;
  std::exception_ptr failure;
  const auto take_items = [&] {
    try {
      for (std::size_t item = next++; item < count; item = next++) {
        if (stop_requested) throw Interrupted();
        work(item);
      }
    } catch (...) {
      next = count;
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
  };
  const std::size_t threads = std::min(count, static_cast<std::size_t>(jobs));
  std::size_t started = 1;
  {
    // Work waits until all have started: where threads use up the memory, a library would abort.
    std::mutex gate;
    std::vector<std::jthread> helpers;
    std::unique_lock starting(gate);
    try {
      for (; started < threads; ++started) {
        helpers.emplace_back([&] {
          std::unique_lock{gate}.unlock();
          take_items();
        });
      }
    } catch (const std::exception&) {
      next = count;
    }
    starting.unlock();
    take_items();
  }
  if (started < threads) {
    throw Error(fmt::format("the system let only {} of {} threads start", started, threads),
                "Give fewer --jobs");
  }
  if (failure) std::rethrow_exception(failure);
}

// OpenCV knows about affinity masks and container quotas, which the standard library does not.
int default_jobs() { return std::max(1, cv::getNumberOfCPUs()); }

void request_stop() noexcept { stop_requested = true; }

void accept_stop() noexcept { stop_requested = false; }

bool is_stop_requested() noexcept { return stop_requested; }

}  // namespace tilewright

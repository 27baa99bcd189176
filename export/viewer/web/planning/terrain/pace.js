/** Short enough that a drag or a key never waits for a long calculation. */
const sliceMilliseconds = 12;

/** Cuts a long calculation into slices, between which the page draws and takes input. */
export class Pace {
  #sliceStart = performance.now();
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  /** Lets the page run if a slice is used up. It rejects once the calculation is no longer wanted. */
  async rest() {
    if (performance.now() - this.#sliceStart > sliceMilliseconds) {
      // A timer would wait at least 4 ms.
      await new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(port1.close());
        port2.postMessage(undefined);
      });
      this.#sliceStart = performance.now();
    }
    this.#signal.throwIfAborted();
  }

  /** Waits until the page has drawn what it was just given. */
  async untilDrawn() {
    if (!document.hidden) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    await this.rest();
  }
}

/** Runs calculations of which only the latest is wanted. */
export class LatestOnly {
  #current = new AbortController();

  /**
   * @template Result
   * @param {(pace: Pace) => Promise<Result>} calculate
   * @param {(result: Result) => void} onResult
   * @param {(error: unknown) => void} onFailure
   */
  run(calculate, onResult, onFailure) {
    this.stop();
    const { signal } = this.#current;
    return calculate(new Pace(signal)).then(
      (result) => signal.aborted || onResult(result),
      (error) => signal.aborted || onFailure(error),
    );
  }

  stop() {
    this.#current.abort();
    this.#current = new AbortController();
  }
}

/** Tells waits that something may have changed, so that they look again before their next poll. */
export class ChangeSignal {
  /** Lets a wait notice a change that came while it was still reading. */
  version = 0;
  readonly #waiters = new Set<() => void>();

  notify(): void {
    this.version += 1;
    for (const wake of [...this.#waiters]) {
      wake();
    }
  }

  subscribe(wake: () => void): () => void {
    this.#waiters.add(wake);
    return () => this.#waiters.delete(wake);
  }
}

const DEFAULT_ACTION_TIMEOUT = 15_000;

/** The default timeout of a Computer, App or Window. One that has none of its own follows its parent. */
export class Timeouts {
  own: number | undefined;
  readonly #parent: Timeouts | undefined;

  constructor(parent?: Timeouts) {
    this.#parent = parent;
  }

  get current(): number {
    return this.own ?? this.#parent?.current ?? DEFAULT_ACTION_TIMEOUT;
  }
}

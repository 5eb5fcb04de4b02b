/** Lets one caller at a time go on, in the order in which they asked. */
export class Turns {
  #last: Promise<void> = Promise.resolve();

  /** The turn lasts until it is disposed of. */
  async take(): Promise<Disposable> {
    const before = this.#last;
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#last = promise;
    await before;
    return { [Symbol.dispose]: () => resolve() };
  }
}

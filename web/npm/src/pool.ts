// Nobody frees an object by hand. The garbage collector cannot do it either: its finalisers wait for the event loop, so
// a plain loop over a million games would run out of memory. So JavaScript holds all that an object is made from, the
// WebAssembly holds only the newest ones, and an older one is made again when it is used.

interface Native {
  free(): void;
}

/** Most objects are dropped while they are young. Keeping few of those lets their memory be used again at once. */
const YOUNG = 32;

/** Takes in what frees an object, and runs that when so many more have come. */
type Ring = (release: () => void) => void;

function ring(size: number): Ring {
  const releases: (() => void)[] = [];
  let next = 0;
  return (release) => {
    releases[next]?.();
    releases[next] = release;
    next = (next + 1) % size;
  };
}

export class Pool {
  readonly #young = ring(YOUNG);
  readonly #old: Ring;

  /** `size` is for those that have been made again, and so are likely to stay in use. */
  constructor(size: number) {
    this.#old = ring(size);
  }

  /** A function that gives the object. It is good until the pool is next used. */
  hold<T extends Native>(make: () => T, first: T = make()): () => T {
    let held: T | undefined;
    function admit(keep: Ring, object: T): T {
      keep(() => {
        held = undefined;
        object.free();
      });
      return (held = object);
    }
    admit(this.#young, first);
    return () => held ?? admit(this.#old, make());
  }
}

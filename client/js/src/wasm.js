// One world of the C library, in a WebAssembly instance of its own.

/**
 * @typedef {object} WorldOptions
 * @property {number} [k] The size of the heap.
 * @property {string[]} [flags] The game's own flags.
 * @property {number} [seed]
 * @property {boolean} [record] Keep its whole history.
 * @property {number} [player] The second argument of the script's functions, as with a ticket.
 * @property {Uint8Array | ArrayBuffer} [saved] A world's file. It keeps its own settings.
 * @property {boolean} [replay] Open the history of `saved`.
 * @property {string} [wasm] The URL of lasthit.mjs, if a bundler has moved this code away from it.
 */

export class WasmWorld {
  #module;
  #handle = 0;
  /** Where a function puts the `lasthit_bytes` that it returns. */
  #returned;

  /** Use `open` instead. @param {any} module */
  constructor(module) {
    this.#module = module;
    this.#returned = module._malloc(8);
  }

  /** Throws a TypeError for a bad option or a damaged file. @param {WorldOptions} options */
  static async open({ wasm = "../wasm/lasthit.mjs", saved, ...settings }) {
    const url = new URL(wasm, import.meta.url).href;
    const loader = await import(/* webpackIgnore: true */ /* @vite-ignore */ url).catch((cause) => {
      throw new Error(`cannot load ${url}, which ./dev build wasm makes`, { cause });
    });
    const world = new WasmWorld(await loader.default());
    const file = new Uint8Array(saved ?? []);
    if (saved !== undefined && file.length === 0) throw new TypeError("the saved world is empty");
    world.#handle = world.#lend(`${JSON.stringify(settings)}\0`, (options) =>
      world.#lend(file, (start, size) => world.#module._lasthit_open(options, start, size)),
    );
    if (!world.#handle) throw new TypeError(world.#error());
    return world;
  }

  /** Gives the reply, if there is one, and then each notification. @param {string} request */
  call(request) {
    const { _lasthit_call: call, _lasthit_poll: poll } = this.#module;
    this.#lend(request, (start, size) => call(this.#returned, this.#handle, start, size));
    const messages = [decoder.decode(this.#result())];
    do {
      poll(this.#returned, this.#handle);
      messages.push(decoder.decode(this.#result()));
    } while (messages.at(-1));
    return messages.filter(Boolean);
  }

  /** @returns {Uint8Array} */
  save() {
    if (!this.#handle) throw new Error("the world is closed");
    this.#module._lasthit_save(this.#returned, this.#handle);
    if (this.#result().length === 0) throw new Error(this.#error());
    return this.#result().slice();
  }

  close() {
    this.#module._lasthit_close(this.#handle);
    this.#handle = 0;
  }

  /**
   * Copies the content into the instance's memory, for as long as `use` runs.
   * @param {string | Uint8Array} content @param {(start: number, size: number) => number} use
   */
  #lend(content, use) {
    const bytes = typeof content === "string" ? encoder.encode(content) : content;
    const start = this.#module._malloc(bytes.length + 1);
    if (!start) throw new RangeError("the WebAssembly instance is out of memory");
    this.#module.HEAPU8.set(bytes, start);
    try {
      return use(start, bytes.length);
    } finally {
      this.#module._free(start);
    }
  }

  /** @returns {Uint8Array} */
  #result() {
    const [start, size] = this.#module.HEAPU32.subarray(this.#returned / 4, this.#returned / 4 + 2);
    return this.#module.HEAPU8.subarray(start, start + size);
  }

  #error() {
    const start = this.#module._lasthit_error();
    const memory = this.#module.HEAPU8;
    return decoder.decode(memory.subarray(start, memory.indexOf(0, start)));
  }
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

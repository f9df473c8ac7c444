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
    /** Throws a TypeError for a bad option or a damaged file. @param {WorldOptions} options */
    static open({ wasm, saved, ...settings }: WorldOptions): Promise<WasmWorld>;
    /** Use `open` instead. @param {any} module */
    constructor(module: any);
    /** Gives the reply, if there is one, and then each notification. @param {string} request */
    call(request: string): string[];
    /** @returns {Uint8Array} */
    save(): Uint8Array;
    close(): void;
}
export type WorldOptions = {
    /**
     * The size of the heap.
     */
    k?: number | undefined;
    /**
     * The game's own flags.
     */
    flags?: string[] | undefined;
    seed?: number | undefined;
    /**
     * Keep its whole history.
     */
    record?: boolean | undefined;
    /**
     * The second argument of the script's functions, as with a ticket.
     */
    player?: number | undefined;
    /**
     * A world's file. It keeps its own settings.
     */
    saved?: ArrayBuffer | Uint8Array<ArrayBufferLike> | undefined;
    /**
     * Open the history of `saved`.
     */
    replay?: boolean | undefined;
    /**
     * The URL of lasthit.mjs, if a bundler has moved this code away from it.
     */
    wasm?: string | undefined;
};

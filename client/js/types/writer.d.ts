export function takesOnce(method: string): boolean;
export class Writer {
    /** @param {string} [name] */
    constructor(name?: string);
    name: string;
    /**
     * It skips some numbers. Two clients that share a name then all but never use the same number,
     * so neither gets the other's result, and the server refuses the one that is behind.
     * @param {number} lastWrite
     */
    startAfter(lastWrite: number): void;
    nextNumber(): number;
    /**
     * What a write's caller is told of this error.
     * @param {Error} error @param {{wasResent?: boolean, isNumbered: boolean}} write
     */
    explain(error: Error, { wasResent, isNumbered }: {
        wasResent?: boolean;
        isNumbered: boolean;
    }): Error;
}

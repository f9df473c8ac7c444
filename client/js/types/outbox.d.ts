export class Outbox {
    /** @param {Call} call */
    add(call: Call): void;
    /** The next call that may be sent, which then counts as sent. */
    sendNext(): Call | undefined;
    /** @param {Call} call */
    settle(call: Call): void;
    /** For a new connection, on which nothing has been sent. */
    rewind(): void;
    unsettled(): Call[];
}
export type Progress = {
    id: number;
    isWrite: boolean;
    isSettled?: boolean | undefined;
    /**
     * The time, as from Date.now().
     */
    firstSent?: number | undefined;
    wasResent?: boolean | undefined;
};
export type Call = Request & Progress;
import type { Request } from "./link.js";

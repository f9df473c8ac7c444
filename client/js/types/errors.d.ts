/**
 * @typedef {object} ErrorData
 * @property {string} reason
 * @property {(string | number)[]} [path]
 * @property {number} [limit]
 * @property {number} [last]
 * @property {string} [traceback]
 */
/** The server refused the request, which changed nothing. */
export class RpcError extends Error {
    /** @param {{code: number, message: string, data?: ErrorData}} error */
    constructor({ code, message, data }: {
        code: number;
        message: string;
        data?: ErrorData;
    });
    code: number;
    data: ErrorData | undefined;
    /** A stable word for the cause, such as `id_taken`. */
    reason: string | undefined;
    /** The parameter at fault, such as `["monsters", 3, "hp"]`. */
    path: (string | number)[] | undefined;
    /** The limit that was passed. */
    limit: number | undefined;
    /** The calls that were under way in a script that failed, innermost first. */
    traceback: string | undefined;
}
/** A connection could not be made, or was lost. Unanswered requests may have run. */
export class ConnectionError extends Error {
}
/**
 * A write's reply was lost with its connection, and the server cannot give it again. The write may
 * have been applied. The client goes on.
 */
export class ResultLost extends ConnectionError {
}
/** No answer came in time. The request may still run, and the client goes on. */
export class TimeoutError extends Error {
}
/**
 * The server came back with another world, or without something that the client had seen. The
 * client has sent it no request, and has ended.
 */
export class WorldChanged extends Error {
}
export type ErrorData = {
    reason: string;
    path?: (string | number)[] | undefined;
    limit?: number | undefined;
    last?: number | undefined;
    traceback?: string | undefined;
};

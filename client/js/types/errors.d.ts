/** The server refused the request, which changed nothing. */
export class RpcError extends Error {
    /** @param {{code: number, message: string, data?: {last?: number}}} error */
    constructor({ code, message, data }: {
        code: number;
        message: string;
        data?: {
            last?: number;
        };
    });
    code: number;
    data: {
        last?: number;
    } | undefined;
}
/** There is no connection, and there will be none. Unanswered requests may have run. */
export class ConnectionError extends Error {
}
/** No answer came in time. The request may still run, and the client goes on. */
export class TimeoutError extends Error {
}

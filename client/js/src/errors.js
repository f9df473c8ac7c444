// What a call can be rejected with.

/** The server refused the request, which changed nothing. */
export class RpcError extends Error {
  name = "RpcError";

  /** @param {{code: number, message: string, data?: {last?: number}}} error */
  constructor({ code, message, data }) {
    super(message);
    this.code = code;
    this.data = data;
  }
}

/** There is no connection, and there will be none. Unanswered requests may have run. */
export class ConnectionError extends Error {
  name = "ConnectionError";
}

/** No answer came in time. The request may still run, and the client goes on. */
export class TimeoutError extends Error {
  name = "TimeoutError";
}

// What a call can be rejected with.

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
  name = "RpcError";

  /** @param {{code: number, message: string, data?: ErrorData}} error */
  constructor({ code, message, data }) {
    super(message);
    this.code = code;
    this.data = data;
    /** A stable word for the cause, such as `id_taken`. */
    this.reason = data?.reason;
    /** The parameter at fault, such as `["monsters", 3, "hp"]`. */
    this.path = data?.path;
    /** The limit that was passed. */
    this.limit = data?.limit;
    /** The calls that were under way in a script that failed, innermost first. */
    this.traceback = data?.traceback;
  }
}

/** A connection could not be made, or was lost. Unanswered requests may have run. */
export class ConnectionError extends Error {
  name = "ConnectionError";
}

/**
 * A write's reply was lost with its connection, and the server cannot give it again. The write may
 * have been applied. The client goes on.
 */
export class ResultLost extends ConnectionError {
  name = "ResultLost";
}

/** No answer came in time. The request may still run, and the client goes on. */
export class TimeoutError extends Error {
  name = "TimeoutError";
}

/**
 * The server came back with another world, or without something that the client had seen. The
 * client has sent it no request, and has ended.
 */
export class WorldChanged extends Error {
  name = "WorldChanged";
}

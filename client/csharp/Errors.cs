// What a call can fail with, beside TimeoutException and ArgumentException.
namespace Lasthit;

/// <summary>The server refused the request, which changed nothing.</summary>
public sealed class RpcException(int code, string message, ErrorData details) : Exception(message) {
  public int Code => code;
  /// <summary>A stable word for the cause, such as <c>id_taken</c>.</summary>
  public string Reason => details.Reason;
  /// <summary>The parameter at fault, the limit passed, or a script's traceback.</summary>
  public ErrorData Details => details;

  internal static RpcException Read(JsonReader json) {
    var (code, message, details) = (0, "", new ErrorData());
    for (var more = json.First('{'); more; more = json.Next('}')) {
      switch (json.Name()) {
        case "code": code = (int)json.Long(); break;
        case "message": message = json.String(); break;
        case "data": json.Message(details); break;
        default: json.Skip(); break;
      }
    }
    return new(code, message, details);
  }
}

/// <summary>
/// A connection could not be made, or was lost for good. Unanswered requests may have run.
/// </summary>
public class ConnectionException(string message, Exception? cause = null)
  : Exception(message, cause);

/// <summary>
/// A write's reply was lost with its connection, and the server cannot give it again. The write may
/// have been applied. The client goes on.
/// </summary>
public sealed class ResultLostException(string message, Exception cause)
  : ConnectionException(message, cause);

/// <summary>
/// The server came back with another world, or without something that the client had seen. The
/// client has sent it no request, and has ended.
/// </summary>
public sealed class WorldChangedException(string message) : Exception(message);

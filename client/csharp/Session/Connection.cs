namespace Lasthit;

/// <summary>JSON-RPC on one link. It matches replies to calls, and is lost for good.</summary>
internal sealed class Connection(Link link, Connection.IListener listener) : IDisposable {
  internal interface IListener {
    void OnResult(Call call, JsonReader result);
    void OnError(Call call, RpcException error);
    void OnNotification(JsonReader parameters);
  }

  private readonly Dictionary<long, Call> unanswered = [];
  private readonly MemoryStream received = new();
  private readonly JsonReader reader = new();
  private readonly JsonWriter writer = new();
  private long lastId;
  private bool isDisposed;

  public Link Link => link;

  public void Send(Call call, string writerName) {
    if (isDisposed) return;
    unanswered[++lastId] = call;
    writer.Clear().Open('{').Name("jsonrpc").String("2.0").Name("id").Long(lastId);
    writer.Name("method").String(call.Method).Name("params").Open('{').Raw(call.Members);
    if (call.IsWrite) writer.Name("once").Open('[').String(writerName).Long(call.Number).Close(']');
    link.Send(writer.Close('}').Close('}').Written);
  }

  /// <summary>Hands what has come to the listener. Returns why it is lost, if it is.</summary>
  public Exception? Receive() {
    link.Advance();
    var failure = link.Failure;
    int searched = (int)received.Length, start = 0;
    link.Inbox.MoveTo(received);
    var (bytes, length) = (received.GetBuffer(), (int)received.Length);
    try {
      while (!isDisposed && Array.IndexOf(bytes, (byte)'\n', searched, length - searched)
               is >= 0 and var end) {
        if (Deliver(reader.Open(bytes, start, end)) is { } refusal)
          return new ConnectionException($"the server refused: {refusal.Message}", refusal);
        start = searched = end + 1;
      }
    } catch (FormatException cause) {
      return new ConnectionException("the answer is not lasthit's protocol", cause);
    }
    if (start > 0) Array.Copy(bytes, start, bytes, 0, length - start);
    received.SetLength(length - start);
    return failure;
  }

  public void Dispose() {
    isDisposed = true;
    link.Dispose();
  }

  /// <summary>Returns an error that belongs to no call.</summary>
  private RpcException? Deliver(JsonReader json) {
    var (id, kind, body) = (0L, "", 0);
    for (var more = json.First('{'); more; more = json.Next('}')) {
      string name = json.Name();
      if (name is "result" or "error" or "params") (kind, body) = (name, json.Offset);
      if (name != "id" || !json.TryLong(out id)) json.Skip();
    }
    json.Offset = body;
    unanswered.Remove(id, out var call);
    if (kind == "params") listener.OnNotification(json);
    else if (kind == "error" && call is null) return RpcException.Read(json);
    else if (call is null || kind == "") throw new FormatException("a message answers no request");
    else if (kind == "error") listener.OnError(call, RpcException.Read(json));
    else listener.OnResult(call, json);
    return null;
  }
}

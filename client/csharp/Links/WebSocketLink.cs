using System.Net.WebSockets;

namespace Lasthit;

internal sealed class WebSocketLink(Uri address, Action wake) : SocketLink(wake) {
  private readonly ClientWebSocket socket = new();
  private readonly byte[] buffer = new byte[64 << 10];

  protected override Task ConnectAsync() => socket.ConnectAsync(address, default);

  protected override async ValueTask SendAsync(ReadOnlyMemory<byte> lines) {
    for (int end; (end = lines.Span.IndexOf((byte)'\n')) >= 0; lines = lines[(end + 1)..])
      await socket.SendAsync(lines[..end], WebSocketMessageType.Text, true, default);
  }

  protected override async ValueTask<bool> ReceiveAsync() {
    var part = await socket.ReceiveAsync(buffer.AsMemory(), default);
    if (part.MessageType == WebSocketMessageType.Close) return false;
    Inbox.Add(buffer.AsSpan(0, part.Count), part.EndOfMessage);
    return true;
  }

  protected override void Abort() => socket.Dispose();
}

using System.Net.Sockets;

namespace Lasthit;

internal sealed class TcpLink(Uri address, Action wake) : SocketLink(wake) {
  private readonly Socket socket = new(SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
  private readonly byte[] buffer = new byte[64 << 10];

  protected override async Task ConnectAsync() {
    await socket.ConnectAsync(address.IdnHost, address.Port < 0 ? 7410 : address.Port);
    // With this set sooner, .NET would not try a name's addresses in turn.
    socket.SetSocketOption(SocketOptionLevel.Socket, SocketOptionName.KeepAlive, true);
  }

  protected override async ValueTask SendAsync(ReadOnlyMemory<byte> lines) {
    while (!lines.IsEmpty) lines = lines[await socket.SendAsync(lines, SocketFlags.None)..];
  }

  protected override async ValueTask<bool> ReceiveAsync() {
    int count = await socket.ReceiveAsync(buffer.AsMemory(), SocketFlags.None);
    Inbox.Add(buffer.AsSpan(0, count), endsLine: false);
    return count > 0;
  }

  protected override void Abort() => socket.Dispose();
}

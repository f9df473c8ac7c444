using System.Net;
using System.Net.Sockets;

namespace Lasthit.Tests;

/// <summary>A TCP proxy that hangs up on each connection after so many bytes of replies.</summary>
internal sealed class Proxy : IDisposable {
  private readonly TcpListener listener = new(IPAddress.Loopback, 0);

  public Proxy(Server server, int bytes) {
    listener.Start();
    _ = Task.Run(async () => {
      for (; ; Connections++)
        await Relay(await listener.AcceptTcpClientAsync(), server.Port, bytes);
    });
  }

  public string Address => listener.LocalEndpoint.ToString()!;
  public int Connections { get; private set; }

  public void Dispose() => listener.Dispose();

  private static async Task Relay(TcpClient accepted, int port, int left) {
    using TcpClient near = accepted, far = new("127.0.0.1", port);
    _ = near.GetStream().CopyToAsync(far.GetStream());
    byte[] buffer = new byte[left];
    for (int count = 1; left > 0 && count > 0; left -= count) {
      count = await far.GetStream().ReadAsync(buffer.AsMemory(0, left));
      await near.GetStream().WriteAsync(buffer.AsMemory(0, count));
    }
  }
}

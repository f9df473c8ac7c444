namespace Lasthit.Tests;

internal static class FrameTests {
  private static readonly ClientOptions Pumped = new() { Pumped = true };

  public static Task CallbacksAndAwaitsComeOnThePumpingThread() {
    using Server server = new();
    using var client = Client.Connect(server.Address, Pumped);
    HashSet<int> threads = [];
    async Task<int> Play() {
      await client.CallAsync(Check.Crowd(3, hp: 5));
      int rows = 0;
      await client.ViewAsync(new(), change => {
        threads.Add(Environment.CurrentManagedThreadId);
        rows += change.Entered.Count;
      });
      threads.Add(Environment.CurrentManagedThreadId);
      return rows;
    }
    Check.Equal(3, client.PumpFor(Play()));
    Check.Equal(Environment.CurrentManagedThreadId, threads.Single());
    return Task.CompletedTask;
  }

  public static async Task ACallbackThatThrowsEndsOnlyItsOwnStream() {
    using var client = Client.Open(options: Pumped);
    var log = client.PumpFor(client.EventsAsync(_ => throw new FormatException("the game's own")));
    _ = client.CallAsync(Check.Crowd(1, hp: 5));
    _ = client.CallAsync(new DamageRequest { Id = 1, Amount = 1 });
    var step = client.CallAsync(new StepRequest());
    await Check.Fails<FormatException>(() => Task.FromResult(client.PumpFor(step)));
    await Check.Fails<FormatException>(() => log.Ended);
    Check.Equal(1, client.PumpFor(client.CallAsync(new PingRequest())).Tick);
  }

  public static async Task AnotherThreadCanCallWhileACallbackWaits() {
    using var client = Client.Open();
    using Barrier meeting = new(2);
    var view = client.ViewAsync(new(), _ => {
      meeting.SignalAndWait();
      meeting.SignalAndWait();
    });
    meeting.SignalAndWait();
    var ping = client.CallAsync(new PingRequest());
    meeting.SignalAndWait();
    await Task.WhenAll(view, ping);
  }

  public static Task AFrameMakesLittleGarbage() {
    using Server overTcp = new(), overWebSocket = new();
    foreach (string? address in new[] { overTcp.Address, overWebSocket.Url, null }) {
      using var client =
        address is null ? Client.Open(null, Pumped) : Client.Connect(address, Pumped);
      long bytes = GarbageOfAFrame(client);
      Console.WriteLine($"        {bytes} bytes a frame through {address ?? "the library"}");
      Check.That(bytes < 4_000, $"{bytes} bytes are under 4 KB");
    }
    return Task.CompletedTask;
  }

  /// <summary>On all threads. Each frame's 100 hits replace every row of a view of 100.</summary>
  private static long GarbageOfAFrame(Client client) {
    client.PumpFor(client.CallAsync(Check.Crowd(10_000, hp: 1_000_000)));
    int entered = 0;
    SubscribeRequest query = new() { Fields = ["hp", "kind", "motion"] };
    var view = client.PumpFor(client.ViewAsync(query, change => entered += change.Entered.Count));
    var hits = new Hit[100];
    DamageRequest damage = new() { Hits = hits };
    StepRequest step = new();
    const int warmUp = 20, frames = 79;
    long before = 0, hp = 0;
    for (int frame = 1; frame <= warmUp + frames; frame++) {
      if (frame == warmUp + 1) before = GC.GetTotalAllocatedBytes(precise: true);
      for (int at = 0; at < 100; at++) hits[at] = new(100 * frame + at + 1, frame);
      _ = client.CallAsync(damage);
      _ = client.CallAsync(step);
      for (; view.Tick < frame; Thread.Yield()) client.Pump();
      hp = 0;
      foreach (var (id, row) in view.Rows) hp += row.Hp!.Value + (long)view.Position(id)!.Value.X;
    }
    long bytes = (GC.GetTotalAllocatedBytes(precise: true) - before) / frames;
    Check.Equal((10_000, 100 * (1_000_000L - 99)), (entered, hp));
    return bytes;
  }
}

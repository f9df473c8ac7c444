namespace Lasthit.Tests;

internal static class RetryTests {
  public static async Task WritesAndDeathsComeOnceThroughCutConnections() {
    using Server server = new();
    using Proxy proxy = new(server, bytes: 40_000);
    using var client = Client.Connect(proxy.Address, new() { Timeout = TimeSpan.FromMinutes(1) });
    await client.CallAsync(Check.Crowd(30, hp: 100));
    List<long> dead = [];
    await client.DeathsAsync((death, _) => dead.Add(death.Id));
    var view = await client.ViewAsync(new());

    var hits = await Task.WhenAll(Enumerable.Range(0, 2_950).Select(at =>
      client.CallAsync(new DamageRequest { Id = 1 + at / 100, Amount = 1, Detail = true })));
    for (int at = 0; at < hits.Length; at++) Check.Equal(99 - at % 100, hits[at].Targets![0].Hp);
    while (dead.Count < 29 || view.Rows.Count > 1 || view.Rows[30].Hp != 50)
      await client.CallAsync(new StepRequest());
    Check.Equal(string.Join(',', Enumerable.Range(1, 29)), string.Join(',', dead));
    Check.That(proxy.Connections > 5, "connections were cut");
  }

  public static async Task AKilledServerComesBackWithItsWorldOrWithAnother() {
    var folder = Directory.CreateTempSubdirectory();
    using Server first = new($"--port 0 --data-dir {folder}");
    ClientOptions patient = new() { ReconnectFor = TimeSpan.FromMinutes(1) };
    using var client = Client.Connect(first.Address, patient);
    var feed = await client.DeathsAsync((_, _) => { });
    await client.CallAsync(Check.Crowd(2, hp: 10));
    first.Dispose();
    var cast = client.CallAsync(new CastRequest { Count = 1, Damage = 10 });
    using (new Server($"--port {first.Port} --data-dir {folder}")) {
      Check.Equal(1, (await cast).Killed!.Single());
      while (feed.Cursor.After < 1) await client.CallAsync(new StepRequest());
    }
    folder.Delete(recursive: true);

    using Server other = new($"--port {first.Port}");
    await Check.Fails<WorldChangedException>(() => client.CallAsync(Check.Crowd(1, hp: 1)));
    await Check.Fails<WorldChangedException>(() => feed.Ended);
    using var anew = Client.Connect(other.Address);
    Check.Equal(0, (await anew.CallAsync(new InfoRequest())).Monsters);
    long? fork = null;
    var stored = DeathCursor.Parse(feed.Cursor.ToString());
    await anew.DeathsAsync((_, _) => { }, stored, onFork: it => fork = it.Cursor.After);
    Check.Equal(0, fork);
  }

  public static async Task AServerThatIsGoneOrSilentIsAnError() {
    using Server server = new();
    using var client = Client.Connect(server.Address, new() { ReconnectFor = TimeSpan.Zero });
    await client.Ready;
    server.Dispose();
    await Check.Fails<ConnectionException>(() => client.CallAsync(new PingRequest()));

    using System.Net.Sockets.TcpListener silent = new(System.Net.IPAddress.Loopback, 0);
    silent.Start();
    ClientOptions brief = new() { Timeout = TimeSpan.FromMilliseconds(50) };
    using var waiting = Client.Connect($"{silent.LocalEndpoint}", brief);
    await Check.Fails<TimeoutException>(() => waiting.CallAsync(new PingRequest()));
  }
}

namespace Lasthit.Tests;

internal static class WorldTests {
  private static readonly ScriptSetRequest Script =
    new() { Source = "return {who = function(_, player) return player end}" };

  public static async Task ATicketOpensOneWorldUntilThatIsDropped() {
    const string token = "a-token-for-this-test";
    using Server server = new(token: token);
    using var stranger = Client.Connect($"localhost:{server.Port}");
    Check.Equal(-32001, (await Check.Fails<RpcException>(() => stranger.Ready)).Code);

    using var lobby = Client.Connect(server.Address, new() { Token = token });
    await lobby.CallAsync(new WorldsCreateRequest { Name = "match", TickRate = 0 });
    using var host = Client.Connect(server.Address, new() { Token = token, World = "match" });
    await host.CallAsync(Script);
    SubscribeRequest sight = new() { Delta = true, Where = new() { Team = [1] } };
    var ticket = await host.CallAsync(
      new TicketIssueRequest { Player = 7, Calls = ["who"], Subscriptions = [sight] });

    using var player = Client.Connect(server.Url, new() { Token = ticket.Token });
    Check.Equal(7, (long)(await player.CallAsync(new CallRequest { Name = "who" })).Value);
    await Check.Fails<RpcException>(() => player.ViewAsync(new()));
    await player.ViewAsync(sight);
    var view = await host.ViewAsync(sight);
    await lobby.CallAsync(new WorldsDropRequest { Name = "match" });
    await Check.Fails<WorldChangedException>(() => view.Ended);
  }

  public static async Task ALocalWorldTicksSavesAndOpensAgain() {
    using var client = Client.Open(new() { TickRate = 200, Player = 7 });
    await client.CallAsync(Script);
    Check.Equal(7, (long)(await client.CallAsync(new CallRequest { Name = "who" })).Value);
    while ((await client.CallAsync(new PingRequest())).Tick < 5) { }

    byte[] saved = client.Save();
    using var copy = Client.Open(new() { Saved = saved });
    Check.Equal(Script.Source, (string)(await copy.CallAsync("script.get"))["source"]);
    var damaged = await Check.Fails<ArgumentException>(
      () => Client.Open(new() { Saved = saved.AsMemory(0, saved.Length - 1) }).Ready);
    Check.That(damaged.Message.Contains("file"), damaged.Message);
  }

  public static async Task ASaveHasEveryCallAndNoRefusalEndsTheWorld() {
    using var client = Client.Open(options: new() { Pumped = true });
    for (int made = 0; made < 2_000; made++) _ = client.CallAsync(Check.Crowd(1, hp: 1));
    using var copy = Client.Open(new() { Saved = client.Save() });
    var deep = JsonValue.Parse(new string('[', 99) + new string(']', 99));
    await Check.Fails<RpcException>(
      () => copy.CallAsync(new CallRequest { Name = "a", Args = deep }));
    Check.Equal(2_000, (await copy.CallAsync(new InfoRequest())).Monsters);
  }

  public static async Task WhatJsonCannotHoldIsRefusedBeforeItIsSent() {
    using var client = Client.Open();
    await Check.Fails<ArgumentException>(
      () => client.CallAsync(new MoveRequest { Moves = [new(1, float.NaN, 0)] }));
    await Check.Fails<ArgumentException>(
      () => client.CallAsync(new CallRequest { Name = "\ud800" }));
    var cycle = new JsonValue[1];
    cycle[0] = cycle;
    await Check.Fails<ArgumentException>(() => client.CallAsync(new CallRequest { Args = cycle }));
    await Check.Fails<ArgumentException>(() => Client.Connect("http://127.0.0.1").Ready);
    Check.Equal(0, (await client.CallAsync(new PingRequest())).Tick);
  }
}

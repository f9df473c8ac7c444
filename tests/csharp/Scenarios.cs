using System.Text.Json;
using System.Text.Json.Nodes;

namespace Lasthit.Tests;

/// <summary>tests/scenarios.json, which every client runs, through the typed requests.</summary>
internal sealed class Scenarios(Client client) {
  private readonly List<long> deaths = [];
  private readonly List<long[]> events = [];
  private LiveView? view;
  private LiveData? data;

  public static IEnumerable<(string Name, Func<Task> Run)> From(string path) =>
    from transport in "TCP WebSocket library".Split()
    from scenario in JsonNode.Parse(File.ReadAllText(path))!.AsArray()
    select ($"{transport}: {scenario["name"]}", (Func<Task>)(() => Play(transport, scenario)));

  private static async Task Play(string transport, JsonNode scenario) {
    using var server = transport == "library" ? null : new Server();
    using var client = server is null
      ? Client.Open()
      : Client.Connect(transport == "TCP" ? server.Address : server.Url);
    Scenarios player = new(client);
    foreach (var step in scenario["steps"]!.AsArray()) await player.Take(step!);
  }

  /// <summary>Members that <paramref name="wanted"/> does not name may be anything.</summary>
  private static bool Matches(JsonNode? wanted, JsonNode? got) => (wanted, got) switch {
    (JsonObject members, JsonObject) => members.All(it => Matches(it.Value, got[it.Key])),
    (JsonArray items, JsonArray others) =>
      items.Count == others.Count && items.Zip(others, Matches).All(same => same),
    _ when wanted?.GetValueKind() == JsonValueKind.Number => (double)wanted == (double?)got,
    _ => wanted?.ToJsonString() == got?.ToJsonString(),
  };

  private static void Expect(JsonNode? wanted, string got) =>
    Check.That(Matches(wanted, JsonNode.Parse(got)), $"{got} matches {wanted?.ToJsonString()}");

  private async Task Take(JsonNode step) {
    if (step["fails"] is { } reason) {
      Check.Equal((string?)reason, (await Check.Fails<RpcException>(() => Call(step))).Reason);
    } else if (step["call"] is not null) {
      Expect(step["gives"], await Call(step));
    } else if (step["view"] is { } count) {
      view = await client.ViewAsync(new() { Count = (long)count, Fields = ["hp", "motion"] });
    } else if (step["listen"] is { } names) {
      data = await client.DataAsync(names.Deserialize<string[]>()!);
      await client.EventsAsync(entry => events.Add([entry.Id!.Value, entry.Amount ?? 0]));
      await client.DeathsAsync((death, _) => deaths.Add(death.Id), new(0));
    } else {
      await client.CallAsync(new PingRequest());
      Expect(step["heard"] ?? step["rows"] ?? step["is"], Look(step));
    }
  }

  private string Look(JsonNode step) {
    if (step["position"] is { } place)
      return view!.Position((long)place[0]!, (double)place[1]!).ToString()!;
    if (step["rows"] is not null) {
      var rows = view!.Rows.Values.OrderBy(row => row.Id);
      return JsonSerializer.Serialize(rows.Select(row => new[] { row.Id, row.Hp }));
    }
    var values = data!.Values.ToDictionary(it => it.Key, it => (double)it.Value);
    return JsonSerializer.Serialize(new { deaths, events, data = values });
  }

  private async Task<string> Call(JsonNode step) {
    string stem = $"{step["call"]}".Replace(".", "");
    if (step["params"]!["full"] is not null) stem += "Full";
    var type = typeof(Client).Assembly.GetType($"Lasthit.{stem}Request", true, ignoreCase: true)!;
    var empty = (IMessage)Activator.CreateInstance(type)!;
    dynamic request = JsonReader.Of(step["params"]!.ToJsonString()).Message(empty);
    return (await client.CallAsync(request)).ToString();
  }
}

using System.Diagnostics;
using System.Text.RegularExpressions;

namespace Lasthit.Tests;

/// <summary>The real server, with no monsters and a manual clock, on loopback.</summary>
internal sealed class Server : IDisposable {
  private static readonly HashSet<Server> Running = [];
  private readonly Process process;

  public Server(string flags = "--port 0", string token = "") {
    ProcessStartInfo start = new(
      "lasthit-server", $"--monsters 0 --tick-rate 0 --http-port 0 --http-writes {flags}");
    start.RedirectStandardError = true;
    if (token != "") start.Environment["LASTHIT_TOKEN"] = token;
    process = Process.Start(start)!;
    lock (Running) Running.Add(this);
    string log = "";
    while (!log.Contains("listening on"))
      log += (process.StandardError.ReadLine() ?? throw new IOException(log)) + "\n";
    Address = Regex.Match(log, @"listening on (\S+)").Groups[1].Value;
    Url = $"ws{Regex.Match(log, @"http(:\S+)").Groups[1].Value}rpc";
  }

  public string Address { get; }
  public string Url { get; }
  public int Port => new Uri($"tcp://{Address}").Port;

  /// <summary>For those of tests that have timed out.</summary>
  public static void KillAll() => Running.ToList().ForEach(server => server.Dispose());

  public void Dispose() {
    lock (Running) Running.Remove(this);
    process.Kill();
    process.WaitForExit();
  }
}

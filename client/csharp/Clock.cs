using System.Diagnostics;

namespace Lasthit;

internal static class Clock {
  /// <summary>Never goes back.</summary>
  public static double Seconds => (double)Stopwatch.GetTimestamp() / Stopwatch.Frequency;

  /// <summary>A negative wait, such as Timeout.InfiniteTimeSpan, has no end.</summary>
  public static double After(TimeSpan wait) =>
    wait < TimeSpan.Zero ? double.PositiveInfinity : Seconds + wait.TotalSeconds;
}

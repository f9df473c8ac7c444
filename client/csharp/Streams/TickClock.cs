namespace Lasthit;

/// <summary>
/// Guesses the server's tick, with its fraction. A message can be late but never early, so the
/// guess jumps forward and only eases back. With a rate of 0, it stays at the last tick told.
/// </summary>
internal struct TickClock(double rate, double tick) {
  private const double LongestJitterSeconds = 0.25;

  private double time = Clock.Seconds;

  public readonly double Now => tick + rate * (Clock.Seconds - time);

  public void See(long told) {
    double lead = Now - told;
    bool isJitter = lead > 0 && lead < rate * LongestJitterSeconds;
    (tick, time) = (told + (isJitter ? 0.95 * lead : 0), Clock.Seconds);
  }
}

using Lasthit;

using var world = Client.Open();
var monsters = Enumerable.Range(1, 10_000).Select(hp => new NewMonster { MaxHp = hp }).ToList();
await world.CallAsync(new SpawnRequest { Monsters = monsters });
var cast = await world.CallAsync(new CastRequest { Count = 100, Damage = 50 });
Console.WriteLine($"dealt {cast.Dealt}, killed {cast.Killed.Count}");

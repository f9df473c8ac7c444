// Generated from proto/openrpc.json by ./dev types.

export type Hit = [id: number, amount: number, source?: number];

export type Target = {
  /** The monster */
  id: number;
  /** HP now */
  hp: number;
  /** HP when unhurt */
  max_hp: number;
  /** HP that the hit moved */
  amount: number;
  /** What its shields took */
  absorbed?: number;
};

export type Position = [x: number, y: number, z?: number];

export type Near = {
  /** The centre, for a radius and for the order by distance */
  pos?: Position;
  /** Only those this close to the centre */
  radius?: number;
  /** The centre is wherever this monster is */
  id?: number;
  /** Only those in a cone that opens this way from the centre */
  facing?: Position;
  /** The cone's full width, in degrees */
  angle?: number;
};

export type Filter = {
  /** Only these kinds */
  kind?: Array<string> | string;
  /** Only these teams */
  team?: Array<number> | number;
  /** Only these monsters */
  ids?: Array<number>;
  /** Not these monsters */
  not_ids?: Array<number>;
  /** Only those with all of these flags */
  flags?: Array<string> | string;
  /** Only those with none of these flags */
  not_flags?: Array<string> | string;
  /** A place, and how close to it */
  near?: Near;
  /** Only those below full HP, or if false, those at full HP */
  injured?: boolean;
  /** Only those under this share of their HP */
  below_percent?: number;
  /** Only those with an order to walk, or if false, those with none */
  going?: boolean;
};

export type Data = Record<string, number | boolean | string>;

export type Motion = [x: number, y: number, z: number, vx: number, vy: number, vz: number, since: number];

export type EffectSummary = {
  /** The effect's name */
  name: string;
  /** How many stacks it has */
  stacks: number;
  /** The tick in which it ends */
  ends?: number;
};

export type ViewRow = {
  /** The monster */
  id: number;
  /** What it is, such as Goblin */
  kind?: string;
  /** HP now, which is at most its max HP */
  hp?: number;
  /** HP when unhurt */
  max_hp?: number;
  /** Its team's number */
  team?: number;
  /** Where it stands */
  pos?: Position;
  /** All of its flags */
  flags?: Array<string>;
  /** Damage takes its HP no lower */
  floor?: number;
  /** The game's own number to rank by */
  score?: number;
  /** What its effects can still absorb */
  shield?: number;
  /** The flags of its effects */
  granted?: Array<string>;
  /** A hit is cut to 100 / (100 + armor) */
  armor?: number;
  /** Units that it walks in a tick */
  speed?: number;
  /** The game's own values */
  data?: Data;
  /** The straight leg that it is on */
  motion?: Motion;
  /** Oldest first */
  effects?: Array<EffectSummary>;
};

export type Resist = Record<string, number>;

export type Credit = [source: number | null, hp: number];

export type Go = {
  /** Walk through these positions */
  to?: Array<Position>;
  /** Be put on this path, and walk along it */
  path?: string;
  /** With path, the distance from its start */
  at?: number;
  /** With path, go on from its last point to its first */
  loop?: boolean;
  /** Walk this way until told otherwise */
  direction?: Position;
  /** Chase this monster, or the nearest that matches */
  chase?: number | Filter;
  /** With chase, halt this close; by default 0 */
  stop_distance?: number;
  /** With chase, ticks between aims; by default 10 */
  every?: number;
  /** With chase, how far the goal lies from the target */
  offset?: Position;
};

export type Monster = {
  /** The monster */
  id: number;
  /** What it is, such as Goblin */
  kind: string;
  /** HP now, which is at most its max HP */
  hp: number;
  /** HP when unhurt */
  max_hp: number;
  /** Its team's number */
  team: number;
  /** Where it stands */
  pos: Position;
  /** All of its flags */
  flags: Array<string>;
  /** Ticks from death to return; 0 for never */
  respawn: number;
  /** The percentage that it resists, by type or of all */
  resist?: Resist;
  /** Damage takes its HP no lower */
  floor?: number;
  /** The game's own number to rank by */
  score?: number;
  /** Where it returns to */
  home?: Position;
  /** Keep count of the HP that each source takes */
  ledger?: boolean;
  /** What its effects can still absorb */
  shield?: number;
  /** The flags of its effects */
  granted?: Array<string>;
  /** The first to take any HP comes first */
  credit?: Array<Credit>;
  /** A hit is cut to 100 / (100 + armor) */
  armor?: number;
  /** Units that it walks in a tick */
  speed?: number;
  /** The game's own values */
  data?: Data;
  /** Its order to walk */
  go?: Go;
  /** The straight leg that it is on */
  motion?: Motion;
};

export type Effect = {
  /** The effect's name */
  name: string;
  /** HP that each pulse takes */
  damage?: number;
  /** HP that each pulse gives */
  heal?: number;
  /** Ticks between pulses, if it has any */
  every?: number;
  /** How many pulses; by default until it is removed */
  times?: number;
  /** If it is there already, put off its next pulse */
  restart?: boolean;
  /** A shield that takes this much damage */
  absorb?: number;
  /** The percentage that it resists, by type or of all */
  resist?: Resist;
  /** Flags that it grants */
  flags?: Array<string> | string;
  /** Ticks until it ends */
  lasts?: number;
  /** Adding it again stacks it up to this */
  max_stacks?: number;
  /** Of its damage, and the only type that it absorbs */
  type?: string;
  /** A pulse is a share of this, in hundredths of a percent */
  of?: "max_hp" | "hp" | "deficit";
  /** Armour that it adds, or takes away */
  armor?: number;
  /** A haste, or below 0 a slow */
  speed_percent?: number;
  /** It outlives reset and death */
  permanent?: boolean;
  /** The script's function that each pulse calls */
  on_pulse?: string;
};

export type CastTarget = {
  /** The monster */
  id: number;
  /** What it is, such as Goblin */
  kind?: string;
  /** HP now, which is at most its max HP */
  hp: number;
  /** HP when unhurt */
  max_hp: number;
  /** Its team's number */
  team?: number;
  /** Where it stands */
  pos?: Position;
  /** All of its flags */
  flags?: Array<string>;
  /** Damage takes its HP no lower */
  floor?: number;
  /** The game's own number to rank by */
  score?: number;
  /** What its effects can still absorb */
  shield?: number;
  /** The flags of its effects */
  granted?: Array<string>;
  /** A hit is cut to 100 / (100 + armor) */
  armor?: number;
  /** Units that it walks in a tick */
  speed?: number;
  /** The game's own values */
  data?: Data;
  /** The straight leg that it is on */
  motion?: Motion;
  /** Oldest first */
  effects?: Array<EffectSummary>;
  /** HP that the hit moved */
  amount: number;
  /** What its shields took */
  absorbed?: number;
};

export type Placement = [id: number, x: number, y: number, z?: number, score?: number];

export type NewMonster = {
  /** The id; by default one above the highest so far */
  id?: number;
  /** What it is, such as Goblin */
  kind?: string;
  /** HP at first; by default its max HP */
  hp?: number;
  /** HP when unhurt */
  max_hp: number;
  /** Its team's number */
  team?: number;
  /** Where it stands */
  pos?: Position;
  /** All of its flags */
  flags?: Array<string> | string;
  /** Ticks from death to return; 0 for never */
  respawn?: number;
  /** The percentage that it resists, by type or of all */
  resist?: Resist;
  /** Damage takes its HP no lower */
  floor?: number;
  /** The game's own number to rank by */
  score?: number;
  /** Where it returns to */
  home?: Position | [];
  /** Keep count of the HP that each source takes */
  ledger?: boolean;
  /** A hit is cut to 100 / (100 + armor) */
  armor?: number;
  /** Units that it walks in a tick */
  speed?: number;
  /** The game's own values */
  data?: Data;
  /** Its order to walk */
  go?: Go;
};

export type MonsterUpdate = {
  /** The monster */
  id: number;
  /** What it is, such as Goblin */
  kind?: string;
  /** HP now, which is at most its max HP */
  hp?: number;
  /** HP when unhurt */
  max_hp?: number;
  /** Its team's number */
  team?: number;
  /** Where it stands */
  pos?: Position;
  /** All of its flags */
  flags?: Array<string> | string;
  /** Ticks from death to return; 0 for never */
  respawn?: number;
  /** Flags to set, after all are replaced */
  add_flags?: Array<string> | string;
  /** Flags to clear, last of all */
  remove_flags?: Array<string> | string;
  /** The percentage that it resists, by type or of all */
  resist?: Resist;
  /** Damage takes its HP no lower */
  floor?: number;
  /** The game's own number to rank by */
  score?: number;
  /** Where it returns to */
  home?: Position | [];
  /** Keep count of the HP that each source takes */
  ledger?: boolean;
  /** End its effects and credit, heal it and send it home */
  reset?: boolean;
  /** A hit is cut to 100 / (100 + armor) */
  armor?: number;
  /** Units that it walks in a tick */
  speed?: number;
  /** The game's own values */
  data?: Data;
  /** Members to take out of its data first */
  unset?: Array<string>;
  /** Its order to walk */
  go?: Go;
};

export type ActiveEffect = {
  /** The effect's name */
  name: string;
  /** Who put it there */
  source: number | null;
  /** HP that each pulse takes */
  damage?: number;
  /** HP that each pulse gives */
  heal?: number;
  /** Ticks between pulses, or 0 */
  every: number;
  /** The pulses that are left */
  times: number | null;
  /** The tick of its next pulse, or 0 */
  next: number;
  /** What it can still absorb */
  absorb?: number;
  /** What one stack resists */
  resist?: Resist;
  /** The flags that it grants */
  flags?: Array<string>;
  /** Of its damage and its shield */
  type?: string;
  /** What a pulse is a share of */
  of?: "max_hp" | "hp" | "deficit";
  /** The tick in which it ends */
  ends?: number;
  /** How many stacks it has */
  stacks?: number;
  /** How many it may have */
  max_stacks?: number;
  /** The armour of one stack */
  armor?: number;
  /** Of one stack */
  speed_percent?: number;
  /** It outlives reset and death */
  permanent?: boolean;
  /** The script's function that each pulse calls */
  on_pulse?: string;
};

export type Path = {
  /** The path's name */
  name: string;
  /** Its corners, in order */
  points: Array<Position>;
  /** From the first point to the last */
  length: number;
};

export type Death = {
  /** Counts from 1, without gaps */
  seq: number;
  /** When it died */
  tick: number;
  /** The monster */
  id: number;
  /** Its kind */
  kind: string;
  /** Its team */
  team: number;
  /** Where it died */
  pos: Position;
  /** Who dealt the last hit or pulse */
  source: number | null;
  /** The part of that hit which was not needed */
  overkill: number;
  /** If it had a ledger, who took its HP */
  credit?: Array<Credit>;
  /** Its score */
  score?: number;
  /** Its data */
  data?: Data;
  /** The order that it had */
  go?: Go;
};

export type Row = {
  /** The monster */
  id: number;
  /** HP now */
  hp: number;
  /** HP when unhurt */
  max_hp: number;
};

export type Moment = {
  /** The tick then */
  tick: number;
  /** The number of the newest death, or 0 */
  last_death: number;
};

export type Histogram = {
  /** The upper bound of each bucket */
  bounds_ms: Array<number>;
  /** One for each bucket, and one for all above */
  counts: Array<number>;
  /** The sum of all durations */
  sum_ms: number;
};

export type RunningFigures = {
  /** Time since the start */
  uptime_seconds: number;
  /** Requests received */
  requests: number;
  /** Errors sent */
  errors: number;
  /** Hits and heals, those of casts included */
  hits: number;
  /** Scans that refilled the heap's reserve */
  heap_refills: number;
  /** Ticks given up after a stall */
  dropped_ticks: number;
  /** Ticks that took longer than a tick */
  tick_overruns: number;
  /** How long ticks took */
  tick_time: Histogram;
  /** From when a tick was due until it began */
  tick_lateness: Histogram;
};

export type Start = {
  /** The epoch that began */
  epoch: string;
  /** The tick then */
  tick: number;
  /** The number of the newest death then, or 0 */
  last_death: number;
};

export type HistorySpan = {
  /** Where it starts */
  first_tick: number;
  /** Where it ends so far */
  last_tick: number;
  /** The recording has stopped for lack of memory */
  full?: boolean;
};

export type WorldSummary = {
  /** The world's name */
  name: string;
  /** Its tick */
  tick: number;
  /** Ticks a second, or 0 */
  tick_rate: number;
  /** How many live */
  monsters: number;
  /** How many are in it */
  connections: number;
  /** The one that runs it, from 0 */
  thread: number;
  /** What it counts against --world-memory */
  bytes: number;
  /** It takes no ticks or writes */
  locked?: boolean;
  /** It plays its history */
  replay?: boolean;
  /** If it is recorded, or a replay */
  history?: HistorySpan;
};

export type Once = [writer: string, n: number];

export type Event = {
  /** What happened */
  event: "damage" | "heal" | "expire" | "floor" | "death" | "return" | "reset" | "arrive" | "emit" | "print" | "script_error";
  /** When */
  tick: number;
  /** The monster, unless it is a script's event about none */
  id?: number;
  /** For damage, heal and expire, who caused it */
  source?: number | null;
  /** The HP that moved */
  amount?: number;
  /** The HP that is left */
  hp?: number;
  /** What shields took */
  absorbed?: number;
  /** The type of the damage */
  type?: string;
  /** The effect that pulsed, or that expired */
  effect?: string;
  /** The number of the death record */
  seq?: number;
  /** Where it arrived */
  pos?: Position;
  /** The name that a script has emitted */
  name?: string;
  /** What it has emitted with that */
  data?: unknown;
  /** What a script has printed */
  text?: string;
  /** The hook that has failed */
  function?: string;
  /** Why it has */
  message?: string;
};

export type ErrorData = {
  /** The cause. A later server may add others */
  reason: "not_json" | "not_a_request" | "wrong_framing" | "token_missing" | "token_wrong" | "token_late" | "ticket_ended" | "no_such_method" | "read_only" | "replay" | "locked" | "not_in_ticket" | "missing_parameter" | "unknown_parameter" | "repeated_parameter" | "conflicting_parameters" | "wrong_type" | "out_of_range" | "bad_value" | "unknown_flag" | "bad_file" | "not_applied" | "number_reused" | "forgotten" | "id_taken" | "wrong_epoch" | "no_such_death" | "no_such_subscription" | "clock_running" | "no_data_folder" | "end_of_replay" | "no_such_path" | "path_in_use" | "no_such_function" | "world_exists" | "no_such_world" | "default_world" | "no_history" | "no_transfer" | "no_server_token" | "line_too_long" | "nesting_too_deep" | "batch_too_long" | "list_too_long" | "reply_too_long" | "step_too_long" | "too_many_monsters" | "too_many_kinds" | "too_many_resists" | "too_many_effects" | "too_many_paths" | "too_much_data" | "too_many_writers" | "world_full" | "too_many_worlds" | "too_many_tickets" | "too_many_requests" | "too_many_subscriptions" | "too_many_connections" | "buffers_full" | "out_of_memory" | "storage_failed" | "snapshot_failed" | "script_failed" | "script_budget";
  /** The way from params to the parameter that is at fault */
  path?: Array<string | number>;
  /** The bound that was passed */
  limit?: number;
  /** The writer's highest applied number */
  last?: number;
  /** A script's calls that were under way */
  traceback?: string;
};

export type Methods = {
  /** Take HP from monsters */
  damage: {
    params: {
      /** The hits, which land in order */
      hits?: Array<Hit>;
      /** The attacker's or healer's number */
      source?: number;
      /** Show each target afterwards */
      detail?: boolean;
      /** The type of the damage */
      type?: string;
      /** Amounts are shares of this, in hundredths of a percent */
      of?: "max_hp" | "hp" | "deficit";
      /** Ignore resistances, armour and shields */
      pure?: boolean;
      /** The monster of a single hit, in place of hits */
      id?: number;
      /** The HP of that hit */
      amount?: number;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** HP really taken */
      dealt: number;
      /** Those that died */
      killed: Array<number>;
      /** The ids that found no monster */
      missing: Array<number>;
      /** Those that take no damage */
      immune: Array<number>;
      /** With detail, one for each hit on a living monster */
      targets?: Array<Target>;
      /** What shields took */
      absorbed?: number;
      /** Those that a hit took down to their floor */
      floored?: Array<number>;
    };
  };
  /** Give HP to monsters */
  heal: {
    params: {
      /** The hits, which land in order */
      hits?: Array<Hit>;
      /** The attacker's or healer's number */
      source?: number;
      /** Show each target afterwards */
      detail?: boolean;
      /** Amounts are shares of this, in hundredths of a percent */
      of?: "max_hp" | "hp" | "deficit";
      /** The monster of a single hit, in place of hits */
      id?: number;
      /** The HP of that hit */
      amount?: number;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** HP really given */
      healed: number;
      /** The ids that found no monster */
      missing: Array<number>;
      /** With detail, one for each heal of a living monster */
      targets?: Array<Target>;
    };
  };
  /** Run a function of the script, all or nothing */
  call: {
    params: {
      /** The function */
      name: string;
      /** Its argument: any JSON */
      args?: unknown;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** What it returned, unless that was nil */
      value?: unknown;
    };
  };
  /** Show the monsters with the least HP, or first in another order */
  lowest: {
    params: {
      /** How many monsters */
      count?: number;
      /** The order; ties go to the lower id */
      by?: "hp" | "percent" | "deficit" | "distance" | "score" | "remaining";
      /** Turn the order round */
      reverse?: boolean;
      /** Conditions, all of which must hold */
      where?: Filter;
      /** What each row has beside its id; by default hp and max_hp */
      fields?: Array<"hp" | "max_hp" | "kind" | "team" | "pos" | "flags" | "granted" | "shield" | "floor" | "score" | "armor" | "speed" | "motion" | "effects" | "data" | `data.${string}`>;
      /** Show every field */
      full?: boolean;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** In rank order */
      monsters: Array<ViewRow> | Array<Monster>;
    };
  };
  /** Pick targets and strike or heal them, in one step */
  cast: {
    params: {
      /** How many monsters */
      count: number;
      /** The order; ties go to the lower id */
      by?: "hp" | "percent" | "deficit" | "distance" | "score" | "remaining";
      /** Turn the order round */
      reverse?: boolean;
      /** Conditions, all of which must hold */
      where?: Filter;
      /** HP to take from each; skips the immune and the caster */
      damage?: number;
      /** HP to give to each; skips the unhurt */
      heal?: number;
      /** An effect to put on each; skips nobody */
      effect?: Effect;
      /** The attacker's or healer's number */
      source?: number;
      /** The type of the damage */
      type?: string;
      /** The amount is a share of this, in hundredths of a percent */
      of?: "max_hp" | "hp" | "deficit";
      /** With damage, ignore resistances, armour and shields */
      pure?: boolean;
      /** What each target also has, as it was before the cast */
      fields?: Array<"hp" | "max_hp" | "kind" | "team" | "pos" | "flags" | "granted" | "shield" | "floor" | "score" | "armor" | "speed" | "motion" | "effects" | "data" | `data.${string}`>;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** In rank order */
      targets: Array<CastTarget>;
      /** With damage, HP really taken */
      dealt?: number;
      /** With damage, those that died */
      killed?: Array<number>;
      /** With heal, HP really given */
      healed?: number;
      /** What shields took */
      absorbed?: number;
      /** Those that a hit took down to their floor */
      floored?: Array<number>;
    };
  };
  /** Put monsters somewhere else */
  move: {
    params: {
      /** Each monster, and where it goes */
      moves: Array<Placement>;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** How many moves found their monster */
      moved: number;
      /** The ids that found no monster */
      missing: Array<number>;
    };
  };
  /** Show monsters by id */
  get: {
    params: {
      /** The monsters */
      ids: Array<number>;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** In the order of the request */
      monsters: Array<Monster>;
      /** The ids that found no monster */
      missing: Array<number>;
    };
  };
  /** Add all of these monsters, or none */
  spawn: {
    params: {
      /** One entry for each monster */
      monsters: Array<NewMonster>;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** In the order of the request */
      ids: Array<number>;
    };
  };
  /** Remove monsters, with no death */
  despawn: {
    params: {
      /** The monsters */
      ids: Array<number>;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** How many were removed */
      removed: number;
      /** The ids that found no monster */
      missing: Array<number>;
    };
  };
  /** Change some fields of monsters */
  update: {
    params: {
      /** One entry for each monster */
      monsters: Array<MonsterUpdate>;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** How many entries found their monster */
      updated: number;
      /** The ids that found no monster */
      missing: Array<number>;
    };
  };
  /** Show a page of monsters, by rising id */
  list: {
    params: {
      /** Start above this id */
      after?: number;
      /** How many monsters */
      count?: number;
      /** Include the dead that wait to return */
      waiting?: boolean;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** By rising id. One that waits has 0 HP */
      monsters: Array<Monster>;
      /** The number of the newest death, or 0 */
      last_death: number;
      /** Bulky monsters ended the page early, and more follow */
      cut_short?: boolean;
    };
  };
  /** Put an effect on monsters */
  "effect.add": {
    params: {
      /** The monsters */
      ids: Array<number>;
      /** It renews one with the same name and source */
      effect: Effect;
      /** The attacker's or healer's number */
      source?: number;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** How many ids found their monster */
      applied: number;
      /** The ids that found no monster */
      missing: Array<number>;
    };
  };
  /** End an effect */
  "effect.remove": {
    params: {
      /** The monsters */
      ids: Array<number>;
      /** The effect's name */
      name: string;
      /** End only this source's */
      source?: number;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** How many were removed */
      removed: number;
      /** The ids that found no monster */
      missing: Array<number>;
    };
  };
  /** Show a monster's effects */
  "effect.list": {
    params: {
      /** The monster */
      id: number;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** Oldest first */
      effects: Array<ActiveEffect>;
    };
  };
  /** Change members of the world's data */
  "data.set": {
    params: {
      /** The members to set; the others stay */
      data?: Data;
      /** Members to take out first */
      unset?: Array<string>;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
    };
  };
  /** Show the world's data */
  "data.get": {
    params: {
      /** Only these members */
      names?: Array<string>;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** Those that are set */
      data: Data;
    };
  };
  /** Make a path, or change one that is not in use */
  "path.set": {
    params: {
      /** The path's name */
      name: string;
      /** Its corners, in order */
      points: Array<Position>;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
    };
  };
  /** Remove a path that is not in use */
  "path.remove": {
    params: {
      /** The path's name */
      name: string;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** 1, or 0 if there was no such path */
      removed: number;
    };
  };
  /** Show every path */
  "path.list": {
    params: {
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** In the order of their names' bytes */
      paths: Array<Path>;
    };
  };
  /** Show death records, oldest first */
  deaths: {
    params: {
      /** Start above this record */
      after?: number;
      /** How many records */
      count?: number;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** Oldest first */
      deaths: Array<Death>;
      /** How many of those asked for are no longer kept */
      missed: number;
      /** Changes with every start of the server */
      epoch: string;
    };
  };
  /** Show the max-heap of the lowest k */
  heap: {
    params: {
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** Item i has the children 2i+1 and 2i+2 */
      heap: Array<Row>;
    };
  };
  /** Follow a query's answer, deaths, the combat log or the world's data */
  subscribe: {
    params: {
      /** How many monsters */
      count?: number;
      /** The order; ties go to the lower id */
      by?: "hp" | "percent" | "deficit" | "distance" | "score" | "remaining";
      /** Turn the order round */
      reverse?: boolean;
      /** Conditions, all of which must hold */
      where?: Filter;
      /** What each row has beside its id; by default hp and max_hp */
      fields?: Array<"hp" | "max_hp" | "kind" | "team" | "pos" | "flags" | "granted" | "shield" | "floor" | "score" | "armor" | "speed" | "motion" | "effects" | "data" | `data.${string}`>;
      /** Send only the rows that differ, and the ids that have left */
      delta?: boolean;
      /** The fewest ticks between two notices */
      every?: number;
      /** With delta or events, the kinds of event to send */
      kinds?: Array<"damage" | "heal" | "expire" | "floor" | "death" | "return" | "reset" | "arrive" | "emit" | "print" | "script_error">;
      /** Follow deaths in place of a query */
      deaths?: boolean;
      /** With deaths, start above this record; by default the newest */
      after?: number;
      /** Follow the combat log in place of a query */
      events?: boolean;
      /** With events, only those of these monsters */
      ids?: Array<number>;
      /** Follow these members of the world's data in place of a query */
      data?: Array<string>;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** The subscription's number */
      subscription: number;
      /** Changes with every start of the server */
      epoch: string;
      /** The number of the newest death, or 0 */
      last_death: number;
      /** For a query, its answer now */
      monsters?: Array<ViewRow>;
      /** With data, those of its members that are set */
      data?: Data;
    };
  };
  /** End a subscription */
  unsubscribe: {
    params: {
      /** The subscription's number */
      subscription: number;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
    };
  };
  /** Move the clock of a world whose tick rate is 0 */
  step: {
    params: {
      /** How far */
      ticks?: number;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
    };
  };
  /** Give the world a Lua script, in place of the last */
  "script.set": {
    params: {
      /** Its text; none takes it away */
      source: string;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** In the order of their bytes */
      functions: Array<string>;
    };
  };
  /** Show the world's script */
  "script.get": {
    params: {
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** Empty if there is none */
      source: string;
    };
  };
  /** Show a fingerprint of the whole world */
  digest: {
    params: {
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** A hash of the tick, monsters, effects, paths, data and script */
      digest: string;
    };
  };
  /** Write a snapshot to the data folder */
  save: {
    params: {
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** The tick that the snapshot holds */
      saved_tick: number;
    };
  };
  /** Check that the server answers */
  ping: {
    params: {
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** Changes with every start of the server */
      epoch: string;
    };
  };
  /** Show the server's settings and running figures */
  info: {
    params: {
      /** Also tell how far this writer has come */
      writer?: string;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** The program's version */
      version: string;
      /** The protocol's version */
      protocol: number;
      /** Changes with every start of the server */
      epoch: string;
      /** Where this epoch began */
      started_at: Moment;
      /** The number of the newest death, or 0 */
      last_death: number;
      /** Ticks a second, or 0 for the manual clock */
      tick_rate: number;
      /** The size of the heap */
      k: number;
      /** How many live */
      monsters: number;
      /** How many wait to return */
      waiting: number;
      /** The flag names that the server knows */
      flags: Array<string>;
      /** How many are open */
      connections: number;
      /** Totals since the start */
      figures: RunningFigures;
      /** none, ok, stalled or failed */
      storage: string;
      /** The world's last 64 starts, oldest first */
      starts: Array<Start>;
      /** With writer, its highest applied number, or 0 */
      last_write?: number;
      /** The world is recorded history, and takes no writes */
      replay?: boolean;
    };
  };
  /** Print the OpenRPC document */
  "rpc.discover": {
    params: {
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: Record<string, unknown>;
  };
  /** Put this connection in another world */
  use: {
    params: {
      /** The world's name */
      world: string;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** Changes with every start of the server */
      epoch: string;
    };
  };
  /** Make a world, empty or as a copy */
  "worlds.create": {
    params: {
      /** The world's name */
      name: string;
      /** Ticks a second, or 0; by default the server's */
      tick_rate?: number;
      /** The size of the heap; by default the server's */
      k?: number;
      /** The game's own flags; by default the server's */
      flags?: Array<string> | string;
      /** Of its random numbers; by default a random one */
      seed?: number;
      /** Keep its whole history, for a replay */
      record?: boolean;
      /** A world to copy, with its settings */
      from?: string;
      /** Open the history of that world, in place of a copy */
      replay?: boolean;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
    };
  };
  /** Delete a world for good */
  "worlds.drop": {
    params: {
      /** The world's name */
      name: string;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
    };
  };
  /** Change a world's tick rate */
  "worlds.set": {
    params: {
      /** The world's name */
      name: string;
      /** Ticks a second; 0 pauses it */
      tick_rate: number;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
    };
  };
  /** Hold a world still, with no ticks or writes */
  "worlds.lock": {
    params: {
      /** The world's name */
      name: string;
      /** Let it go on */
      unlock?: boolean;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
    };
  };
  /** Open a replay afresh at any of its ticks */
  "worlds.seek": {
    params: {
      /** The world's name */
      name: string;
      /** The tick */
      tick: number;
      /** Apply it only once: a resend gets the first result */
      once?: Once;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
    };
  };
  /** Show the server's worlds, by name */
  "worlds.list": {
    params: {
      /** Start above this name */
      after?: string;
      /** At most so many */
      count?: number;
      /** Only this one */
      name?: string;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** By name */
      worlds: Array<WorldSummary>;
      /** How many the server has */
      all_worlds: number;
      /** How many all of those hold, living or waiting */
      all_monsters: number;
    };
  };
  /** Read a page of a world's file */
  "worlds.export": {
    params: {
      /** The world's name */
      name: string;
      /** Where in the file; 0 makes the file afresh */
      offset?: number;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** Of the whole file */
      size: number;
      /** Up to 1 MiB of it, in Base64 */
      bytes: string;
    };
  };
  /** Send a page of a world's file; the last makes the world */
  "worlds.import": {
    params: {
      /** The world's name */
      name: string;
      /** Of the whole file */
      size: number;
      /** How much has been sent before */
      offset?: number;
      /** The next part, in Base64 */
      bytes: string;
      /** Open its recorded history, paused */
      replay?: boolean;
      /** The tick at which a replay opens; by default its first */
      at?: number;
      /** Make it locked */
      locked?: boolean;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** How much of the file has come */
      received: number;
    };
  };
  /** Make a token for one player's own client */
  "ticket.issue": {
    params: {
      /** What the script's functions are told */
      player: number;
      /** The functions that it may call */
      calls?: Array<string>;
      /** The parameters with which it may subscribe, to views or data */
      subscriptions?: Array<unknown>;
      /** How long it lasts */
      ttl_seconds?: number;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** For the player to give as its token */
      token: string;
    };
  };
  /** End a player's tickets, and close their connections */
  "ticket.revoke": {
    params: {
      /** The player */
      player: number;
      /** Refuse if the server has restarted since this epoch */
      epoch?: string;
      /** Needed once on each connection, if the server has a token */
      token?: string;
    };
    result: {
      /** The tick now */
      tick: number;
      /** How many tickets */
      removed: number;
    };
  };
};

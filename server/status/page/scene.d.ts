// What /scene.json holds. It serves this page alone, and may change with any release.

interface Row {
  id: number;
  hp: number;
  max_hp: number;
}

interface Monster extends Row {
  kind: string;
  flags: string[];
  pos: number[];
}

interface Dot {
  pos: number[];
  percent: number;
}

interface Death {
  tick: number;
  id: number;
  kind: string;
  source: number | null;
}

interface Info {
  tick: number;
  epoch: string;
  tick_rate: number;
  k: number;
  monsters: number;
  waiting: number;
  last_death: number;
  connections: number;
  figures: { uptime_seconds: number; hits: number; tick_time: { sum_ms: number } };
}

interface Scene {
  info: Info;
  storage_failed: boolean;
  dots: Dot[];
  lowest: Monster[];
  heap_top: Row[];
  deaths: Death[];
}

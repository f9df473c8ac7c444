// What /scene-WORLD holds. It serves this page alone, and may change with any release.

type Row = import("../../../client/js/types/protocol.js").Row;
type Monster = import("../../../client/js/types/protocol.js").Monster;
type Death = import("../../../client/js/types/protocol.js").Death;
type ActiveEffect = import("../../../client/js/types/protocol.js").ActiveEffect;
type CombatEvent = import("../../../client/js/types/protocol.js").Event;
type Methods = import("../../../client/js/types/protocol.js").Methods;
type Info = Methods["info"]["result"];

interface Dot {
  id: number;
  pos: Monster["pos"];
  percent: number;
  motion?: Monster["motion"];
}

interface Scene {
  has_world: boolean;
  info: Info;
  storage_failed: boolean;
  dots: Dot[];
  heap_top: Row[];
  deaths: Death[];
  paths: Methods["path.list"]["result"]["paths"];
}

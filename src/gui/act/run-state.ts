import type { Desktop } from "../../desktop/types.ts";
import type { AuditLog } from "../audit/log.ts";
import type { Failsafe } from "../guards/failsafe.ts";
import type { Guard } from "../guards/guard.ts";
import type { MouseLock } from "../guards/mouse-lock.ts";
import type { Scope } from "../guards/scope.ts";
import type { Secrets } from "../guards/secrets.ts";
import type { Refs } from "../see/refs.ts";
import type { Screenshots } from "../see/screenshots.ts";
import type { Pane, Recent } from "../see/view.ts";
import type { ExpectedWindows } from "./expected-windows.ts";

/** What lasts from one action of a run to the next. */
export interface RunState {
  desktop: Desktop;
  project: string;
  guard: Guard;
  failsafe: Failsafe;
  lock: MouseLock;
  scope: Scope;
  expected: ExpectedWindows;
  audit: AuditLog;
  refs: Refs;
  screenshots: Screenshots;
  secrets: Secrets;
  /** By process: until when its accessibility tree is not asked for, because it was too slow. */
  slowTrees: Map<number, number>;
  recent: Recent;
  /** By window: the last look before an action in which nothing covered it. */
  uncoveredPanes: Map<number, Pane>;
}

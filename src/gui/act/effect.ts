import type { Action } from "../schema.ts";
import type { Pane } from "../see/view.ts";

/** What an action did, before its expected state is looked at. */
export interface Effect {
  message: string;
  /** The windows just before the first input. */
  before: Pane[];
  /** The action proved itself, as typed text does when it is read back. */
  proven?: boolean;
  value?: string;
  /** The arguments without refs or points, where they had any. */
  durable?: Action["args"];
  /** The program gave no sign of getting the input. If its windows go on looking like this, it may be given again. */
  unnoticed?: Pane[];
}

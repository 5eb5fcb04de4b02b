import type { Remark } from "../remark.ts";
import type { Action } from "../schema.ts";
import type { Pane } from "../see/view.ts";

/** What an action did, before its expected state is looked at. */
export interface Effect {
  done: Remark;
  /** The windows just before the first input. */
  before: Pane[];
  /** The action proved itself, as typed text does when it is read back. */
  proven?: boolean;
  value?: string;
  /** The arguments without refs or points, where they had any. */
  durable?: Action["args"];
  /** Set where the program did not react to the input. While its windows still look like this, a retry is safe. */
  unnoticed?: Pane[];
}

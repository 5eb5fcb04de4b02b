// What was true before an action proves nothing about it. It must be seen to go and return, or to differ.
import { lettersOf, spell } from "../../vision/letters.ts";
import { shift } from "../../vision/pixels.ts";
import { matchText } from "../../vision/text.ts";
import { type Condition, hasTarget } from "../schema.ts";
import { isTitled } from "../see/locate.ts";
import type { Pane } from "../see/view.ts";
import { fileIn, type Judgement, judge, type Scene } from "./conditions.ts";
import type { Step } from "./step.ts";

/** Follows one condition from before an action through each look after it. */
export interface Novelty {
  /** Whether the condition holds in this look, and not merely as it did before. */
  isNew(verdict: Judgement, scene: Scene): Promise<boolean>;
}

/** Call it before the action, since a file's earlier state cannot be read from a capture later. */
export async function noveltyOf(step: Step, condition: Condition): Promise<Novelty> {
  const file = fileIn(condition);
  if (file !== undefined) return fileNovelty(step, condition, file);
  return condition.change ? { isNew: async ({ holds }) => holds } : new ScreenNovelty(step, condition);
}

async function fileNovelty(step: Step, condition: Condition, file: string): Promise<Novelty> {
  const { holds, unknown = false } = await judge(step, condition, { panes: [], before: [] });
  const watched = await step.watch(file);
  const written = () => watched.look({ read: false }).stamp;
  const before = written();
  // If the file could not be read before and is unchanged, its content was then what it is now.
  let isOld = holds || (unknown && before !== undefined);
  return {
    async isNew(verdict) {
      isOld &&= written() === before;
      return verdict.holds && !isOld;
    },
  };
}

class ScreenNovelty implements Novelty {
  readonly #step: Step;
  readonly #condition: Condition;
  /** What made the condition hold before. Empty if it did not, or has gone since. Undefined until it is needed. */
  #old: string[] | undefined;
  #isFromPixels = false;
  #hasGone = false;
  #layout: string | undefined;

  constructor(step: Step, condition: Condition) {
    this.#step = step;
    this.#condition = condition;
  }

  async isNew(verdict: Judgement, scene: Scene): Promise<boolean> {
    if (this.#hasGone) return verdict.holds;
    const isFromPixels = restsOnPixels(verdict);
    // Reading the earlier pixels of a window that has a tree is put off until a verdict rests on pixels.
    if (!this.#old || (isFromPixels && !this.#isFromPixels)) await this.#recall(verdict, scene);
    const layout = layoutOf(scene.panes);
    // A window that was just moved or uncovered may not have been drawn yet.
    const isDrawn = layout === (this.#layout ?? layoutOf(scene.before));
    this.#layout = layout;
    const old = this.#old as string[];
    if (!verdict.holds) {
      this.#hasGone = old.length > 0 && isDrawn && !verdict.unknown && (await this.#isGone(scene));
      return false;
    }
    const evidence = this.#evidence(verdict, scene.panes);
    const count = (list: string[], item: string) => list.filter((other) => other === item).length;
    const isComparable = isDrawn && isFromPixels === this.#isFromPixels;
    return old.length === 0 || (isComparable && evidence.some((item) => count(evidence, item) > count(old, item)));
  }

  /** A tree that lacks it has said enough. Pixels may be a frame behind, and what they lack may only be covered. */
  async #isGone(scene: Scene): Promise<boolean> {
    const isInTree = hasTarget(this.#condition) && !this.#isFromPixels && scene.panes.length > 0;
    const areWhole = await Promise.all(scene.panes.map((pane) => pane.hasWholeTree()));
    if (isInTree && !this.#condition.template) return areWhole.every(Boolean);
    return (await judge(this.#step, { gone: this.#condition }, scene)).holds;
  }

  async #recall(now: Judgement, { before }: Scene): Promise<void> {
    const step = this.#step;
    const [found] = restsOnPixels(now) ? (now.matches ?? []) : [];
    let panes = before;
    const earlier = before.find(({ window }) => window.id === found?.pane.window.id);
    if (found && earlier?.isCovered(shift(found.pane.local(found.element.box), earlier.box))) {
      // A closing dialog uncovers what was behind it all along, so the last capture without the dialog decides.
      const clear = step.run.uncoveredPanes.get(earlier.window.id);
      panes = [clear?.seenBy(step.viewContext) ?? found.pane];
    }
    const verdict = await judge(step, this.#condition, { panes, before, quick: !found });
    this.#old = verdict.holds && panes.length > 0 ? this.#evidence(verdict, panes) : [];
    this.#isFromPixels = verdict.holds ? restsOnPixels(verdict) : found !== undefined;
  }

  /** The whole texts that make the condition hold, each with its window: "Saved record 8" for "Saved record". */
  #evidence({ matches = [] }: Judgement, panes: Pane[]): string[] {
    const { text, window: title, gone, value, enabled, checked } = this.#condition;
    if (gone || (value ?? enabled ?? checked) !== undefined) return ["it holds"];
    if (!hasTarget(this.#condition)) {
      return panes
        .filter(({ window }) => isTitled(window.title, title))
        .map(({ window }) => `${window.id} ${window.title}`);
    }
    return matches.flatMap(({ element, pane }) => {
      const lines = element.value?.split("\n").filter((line) => text === undefined || matchText(text, line) > 0) ?? [];
      return [element.name, ...lines].map((line) => `${pane.window.id} ${spell(lettersOf(line))}`);
    });
  }
}

function restsOnPixels({ matches = [] }: Judgement): boolean {
  return matches.some(({ element }) => element.method === "ocr");
}

function layoutOf(panes: Pane[]): string {
  return JSON.stringify(
    panes.map(({ window, box, foreignCovers }) => [window.id, box, foreignCovers.map(({ id }) => id)]),
  );
}

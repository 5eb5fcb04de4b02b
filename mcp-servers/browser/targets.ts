import type { Locator, Page } from "playwright-core";
import * as z from "zod";
import { Failure } from "../../src/platform/errors.ts";
import { oneLine } from "../../src/platform/text.ts";

const words = z.string().min(1).max(2000);

export const targetShape = {
  ref: z
    .string()
    .regex(/^(f\d+)?e\d+$/, "expected a ref from the snapshot, such as e3")
    .optional(),
  name: words.optional().describe("Instead of ref: the element's text or label"),
};

export type Target = z.infer<z.ZodObject<typeof targetShape>>;

async function describeElement(element: Locator): Promise<string> {
  const line = await element.evaluate((node) => {
    const { labels, placeholder } = node as HTMLInputElement;
    const text = node.getAttribute("aria-label") ?? labels?.[0]?.textContent ?? (placeholder || node.textContent);
    return { tag: node.localName, text: text ?? "" };
  });
  return `${line.tag} ${JSON.stringify(oneLine(line.text, 80))}`;
}

function byName(page: Page, name: string, exact: boolean): Locator {
  const labelled = page.getByLabel(name, { exact }).or(page.getByPlaceholder(name, { exact }));
  // A label's text stands for its field, so the label itself is no second match.
  return labelled
    .or(page.getByText(name, { exact }).and(page.locator(":not(label, label *, option)")))
    .filter({ visible: true });
}

/** The one element that a target means, and a label for it. Ambiguity is an error that lists the candidates. */
export async function locate(page: Page, { ref, name }: Target, signal: AbortSignal) {
  let element: Locator;
  if (ref) {
    element = page.getByRef(ref);
    if ((await element.count().catch(() => 0)) === 0) throw new Failure("browser.stale_ref", { ref });
  } else if (name) {
    await byName(page, name, false)
      .first()
      .waitFor({ signal })
      .catch((error) => {
        throw error.name === "TimeoutError" ? new Failure("browser.no_such_name", { name }) : error;
      });
    element = byName(page, name, (await byName(page, name, true).count()) > 0);
    const all = await element.all();
    if (all.length > 1) {
      const candidates = await Promise.all(all.slice(0, 8).map(describeElement));
      throw new Failure("browser.ambiguous_name", { name, count: all.length, candidates });
    }
  } else throw new Failure("browser.no_target");
  return { element, label: await describeElement(element) };
}

const KEY_NAMES = [
  ...["Control", "Shift", "Alt", "Meta", "Enter", "Tab", "Escape", "Space", "Backspace", "Delete", "Insert"],
  ...["Home", "End", "PageUp", "PageDown", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"],
];
const ALIASES = { ctrl: "Control", win: "Meta", cmd: "Meta", esc: "Escape", return: "Enter", del: "Delete" };
const KEYS = new Map([
  ...KEY_NAMES.flatMap((key) => [key, key.replace("Arrow", "")].map((name) => [name.toLowerCase(), key] as const)),
  ...Object.entries(ALIASES),
]);

/** Chords as the desktop tools take them (`Ctrl+A Delete`), in Playwright's spelling. */
export function chordsOf(keys: string): string[] {
  return keys
    .trim()
    .split(/\s+/)
    .map((chord) => {
      const parts = chord.split(/\+(?=.)/);
      const spell = (part: string): string => {
        if (/^f\d+$/i.test(part)) return part.toUpperCase();
        // A capital would add Shift to the chord.
        if (part.length === 1 && parts.length > 1 && !/shift/i.test(chord)) return part.toLowerCase();
        return KEYS.get(part.toLowerCase()) ?? part;
      };
      return parts.map(spell).join("+");
    });
}

/** Playwright would wait out its timeout for an option that is not there, and not say which ones are. */
export async function choose(element: Locator, values: string[], signal: AbortSignal): Promise<void> {
  const options = await element.evaluate((node) =>
    node instanceof HTMLSelectElement ? [...node.options].map(({ label, value }) => ({ label, value })) : undefined,
  );
  if (!options) throw new Failure("browser.not_a_list");
  const chosen = values.map((wanted) => {
    const option = options.find(({ label }) => label === wanted) ?? options.find(({ value }) => value === wanted);
    if (option) return { index: options.indexOf(option) };
    const labels = oneLine(options.map(({ label }) => label).join(", "), 2000);
    throw new Failure("browser.no_such_option", { option: wanted, options: labels });
  });
  await element.selectOption(chosen, { signal });
}

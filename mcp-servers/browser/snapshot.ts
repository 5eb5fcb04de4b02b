import type { Page } from "playwright-core";
import { oneLine } from "../../src/platform/text.ts";

/** A node of Playwright's accessibility tree. */
export interface AriaNode {
  role: string;
  name?: string;
  text?: string;
  ref?: string;
  children?: (AriaNode | string)[];
  [property: string]: unknown;
}

const STATES = ["checked", "disabled", "expanded", "invalid", "pressed", "required", "selected"];
const HOLDS_VALUE = new Set(["textbox", "searchbox", "combobox", "spinbutton", "slider"]);
/** Roles that only group or style: their content takes their place. */
const PLAIN = /^(generic|text|paragraph|rowgroup|listitem|strong|emphasis|code|none|presentation)$/;
const MAX_OPTIONS = 20;

const quoted = (text: string, length = 300) => JSON.stringify(oneLine(text, length));

function describe(node: AriaNode, passwords: Set<string>): string {
  const holdsValue = HOLDS_VALUE.has(node.role);
  const label = node.name ?? (holdsValue ? undefined : node.text);
  const chosen = node.children?.filter((child) => typeof child !== "string" && child.selected) as
    | AriaNode[]
    | undefined;
  const value = holdsValue ? (node.text ?? chosen?.[0]?.name) : node.text !== label ? node.text : undefined;
  const plain = PLAIN.test(node.role);
  return [
    plain ? (node.children ? "group" : "text") : node.role,
    label && quoted(label),
    node.ref && `[${node.ref}]`,
    value && (holdsValue && passwords.has(value) ? "value=(hidden)" : `value=${quoted(value)}`),
    typeof node.placeholder === "string" && `placeholder=${quoted(node.placeholder)}`,
    typeof node.url === "string" && `url=${quoted(node.url, 120)}`,
    ...STATES.map((state) => node[state] && (node[state] === "mixed" ? `${state}=mixed` : state)),
    node.cursor === "pointer" && node.role !== "link" && node.role !== "button" && "clickable",
  ]
    .filter(Boolean)
    .join(" ");
}

/** The tree in the form of the desktop's snapshot, indented. */
function snapshotLines(nodes: (AriaNode | string)[], passwords = new Set<string>(), indent = ""): string[] {
  return nodes.flatMap((node, index) => {
    if (typeof node === "string") {
      const labels = [nodes[index - 1], nodes[index + 1]].some((it) => typeof it === "object" && it.name === node);
      return labels ? [] : `${indent}- text ${quoted(node)}`;
    }
    const children = node.children ?? [];
    const wrapper = PLAIN.test(node.role) && !node.name && !node.text && node.cursor !== "pointer";
    if (wrapper) return snapshotLines(children, passwords, indent);
    const more = node.role === "combobox" ? children.length - MAX_OPTIONS : 0;
    return [
      `${indent}- ${describe(node, passwords)}`,
      ...snapshotLines(more > 0 ? children.slice(0, MAX_OPTIONS) : children, passwords, `${indent}  `),
      ...(more > 0 ? [`${indent}  … ${more} more options`] : []),
    ];
  });
}

async function passwordsOn(page: Page): Promise<Set<string>> {
  const values = page.frames().map((frame) =>
    frame
      .locator("input[type=password]")
      .evaluateAll((fields) => fields.map((field) => (field as HTMLInputElement).value))
      // A frame can go away meanwhile.
      .catch(() => []),
  );
  return new Set((await Promise.all(values)).flat().map((value) => value.replace(/\s+/g, " ").trim()));
}

export async function snapshot(page: Page): Promise<string> {
  const tree = (await page.ariaSnapshotJSON({ mode: "ai" })) as AriaNode[];
  return snapshotLines(tree, await passwordsOn(page)).join("\n") || "(the page is empty)";
}

/** What a reader would see: the main content where the page marks it, with that of its frames. */
export async function readableText(page: Page): Promise<string> {
  const texts = page.frames().map(async (frame) => {
    const main = frame.locator("main:visible, [role=main]:visible");
    const parts = await ((await main.count()) === 1 ? main : frame.locator("body:visible")).allInnerTexts();
    return parts.join("\n");
  });
  const text = (await Promise.all(texts)).join("\n\n");
  return text.replace(/\n{3,}/g, "\n\n").trim() || "(the page has no text)";
}

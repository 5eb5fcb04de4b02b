import { createDocument } from "@mixmark-io/domino";
import { Parser } from "htmlparser2";
import Turndown from "turndown";
import { Failure } from "../../src/platform/errors.ts";

const MAX_DEPTH = 500;
const NOT_CONTENT = "script, style, template, noscript, svg, nav, [hidden]";

/** The page's title and its main part, or all of it where none is marked. Only what nobody reads is left out. */
export function markdownOf(html: string, address: URL): string {
  checkDepth(html);
  const document = createDocument(html);
  const main = document.querySelector("main") ?? document.body ?? document.documentElement;
  for (const element of Array.from(main.querySelectorAll(NOT_CONTENT))) element.remove();
  for (const [selector, attribute] of [
    ["a[href]", "href"],
    ["img[src]", "src"],
  ] as const) {
    for (const element of Array.from(main.querySelectorAll(selector))) {
      const target = URL.parse(element.getAttribute(attribute) ?? "", address);
      element.setAttribute(attribute, target && /^(https?|mailto):$/.test(target.protocol) ? target.href : "");
    }
  }
  const body = converter().turndown(main).trim();
  return document.title && body && !body.startsWith("# ") ? `# ${document.title}\n\n${body}` : body;
}

/** The converter calls itself for each level, and the parser is slow on a deep page. */
function checkDepth(html: string): void {
  let depth = 0;
  new Parser({
    onopentagname() {
      if (++depth > MAX_DEPTH) throw new Failure("browser.page_too_deep", { limit: MAX_DEPTH });
    },
    onclosetag() {
      depth--;
    },
  }).end(html);
}

function converter(): Turndown {
  const turndown = new Turndown({ headingStyle: "atx", codeBlockStyle: "fenced", bulletListMarker: "-" });
  // A model would copy the backslash of `snake\_case` into its code.
  turndown.escape = (text) => text;
  return turndown
    .addRule("code", {
      filter: "pre",
      replacement: (_, node) => `\n\n\`\`\`\n${node.textContent?.replace(/\n$/, "")}\n\`\`\`\n\n`,
    })
    .addRule("cell", {
      filter: ["th", "td"],
      replacement: (content) =>
        ` ${content
          .trim()
          .replace(/\s*\n\s*/g, " ")
          .replaceAll("|", "\\|")} |`,
    })
    .addRule("row", {
      filter: "tr",
      replacement(content, node) {
        const isFirst = node.closest("table")?.querySelector("tr") === node;
        return `\n|${content}${isFirst ? `\n|${" - |".repeat(node.children.length)}` : ""}`;
      },
    })
    .addRule("rows", { filter: ["thead", "tbody", "tfoot"], replacement: (content) => content });
}

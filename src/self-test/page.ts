// The page that `--out` writes. It has no script and no picture, and loads nothing.
import { sentence } from "../messages/index.ts";
import { readAsset } from "../platform/assets.ts";
import { escapeMarkup } from "../platform/markup.ts";
import { printable } from "../platform/text.ts";
import type { Line } from "./claim.ts";
import { type Report, statusWord, summaryOf, totalsOf } from "./report.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

/** An element that holds only text. Every word of the page goes through here. */
function text(tag: string, words: string, className?: string): string {
  return `<${tag}${className ? ` class="${className}"` : ""}>${escapeMarkup(printable(words))}</${tag}>`;
}

export function reportAsPage(report: Report): string {
  const { machine, started, lines } = report;
  const title = sentence("self_test.title");
  const facts = [
    sentence("self_test.about_deskhand", { ...machine }),
    sentence("self_test.about_system", { ...machine }),
    sentence("self_test.about_time", { time: started.toISOString().slice(0, 16).replace("T", " ") }),
  ];
  const headings = [
    sentence("self_test.column_result"),
    sentence("self_test.column_claim"),
    sentence("self_test.column_reason"),
    sentence("self_test.column_seconds"),
  ];
  // What went wrong is what the reader of a bug report looks for.
  const failuresFirst = lines.toSorted((a, b) => Number(b.status === "failed") - Number(a.status === "failed"));
  return `<!doctype html>
<html lang="${sentence("self_test.page_language")}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
${text("title", title)}
<style>${readAsset("src/self-test/page.css")}</style>
</head>
<body>
${text("h1", title)}
${text("p", summaryOf(report), `summary ${totalsOf(report).failed > 0 ? "failed" : "passed"}`)}
${text("p", facts.join(" "), "note")}
<table>
<thead><tr>${headings.map((heading) => text("th", heading)).join("")}</tr></thead>
<tbody>
${failuresFirst.map(row).join("\n")}
</tbody>
</table>
${text("p", sentence("self_test.page_note"), "note")}
</body>
</html>
`;
}

function row({ status, name, reason, ms }: Line): string {
  const cells = [statusWord(status), name.message, reason.message, (ms / 1000).toFixed(1)];
  return `<tr class="${status.replace(" ", "-")}">${cells.map((cell) => text("td", cell)).join("")}</tr>`;
}

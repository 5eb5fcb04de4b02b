// The page that `--out` writes. It has no script and no picture, and loads nothing.
import { t, tell, translationOn } from "../messages/telling.ts";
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
  const title = t("self_test.title");
  const facts = [
    t("self_test.about_deskhand", { ...machine }),
    t("self_test.about_system", { ...machine }),
    t("self_test.about_time", { time: started.toISOString().slice(0, 16).replace("T", " ") }),
  ];
  const headings = [
    t("self_test.column_result"),
    t("self_test.column_claim"),
    t("self_test.column_reason"),
    t("self_test.column_seconds"),
  ];
  // What went wrong is what the reader of a bug report looks for.
  const failuresFirst = lines.toSorted((a, b) => Number(b.status === "failed") - Number(a.status === "failed"));
  return `<!doctype html>
<html lang="${translationOn("screen")?.locale ?? "en"}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
${text("title", title)}
<style>${readAsset("src/self-test/page.css")}</style>
</head>
<body>
${text("h1", title)}
${text("p", tell(summaryOf(report)), `summary ${totalsOf(report).failed > 0 ? "failed" : "passed"}`)}
${text("p", facts.join(" "), "note")}
<table>
<thead><tr>${headings.map((heading) => text("th", heading)).join("")}</tr></thead>
<tbody>
${failuresFirst.map(row).join("\n")}
</tbody>
</table>
${text("p", t("self_test.page_note"), "note")}
</body>
</html>
`;
}

function row({ status, name, reason, ms }: Line): string {
  const cells = [statusWord(status, "screen"), tell(name.message), tell(reason.message), (ms / 1000).toFixed(1)];
  return `<tr class="${status.replace(" ", "-")}">${cells.map((cell) => text("td", cell)).join("")}</tr>`;
}

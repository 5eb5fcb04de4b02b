/** @jsxImportSource preact */

import type { ReviewedResult } from "../../kanban/results.ts";
import { Facts } from "./fields.tsx";
import { words } from "./words.ts";

/** The files of a longer diff start folded, and the browser lays out only those that are opened. */
const MOST_LINES_UNFOLDED = 400;

/** What `deskhand work` made of a task. */
export function Result({ result }: { result: ReviewedResult }) {
  const { review, check, cost, branch, commit, diff, diffIsCut } = result;
  const files = filesOf(diff);
  const isShort = files.reduce((sum, { lines }) => sum + lines.length, 0) <= MOST_LINES_UNFOLDED;
  return (
    <section class="result" aria-label={words.result}>
      <h3>
        {words.result} <span class={`status ${review.replace(" ", "_")}`}>{words.review(review)}</span>
      </h3>
      <Facts
        facts={{
          [words.check]: check ? words.checkPassed(check.command) : words.noCheck,
          [words.cost]: words.spent(cost),
          [words.toMerge]: commit && <code>git merge {branch}</code>,
        }}
      />
      {check?.output && (
        <details>
          <summary>{words.checkOutput}</summary>
          <pre>{check.output}</pre>
        </details>
      )}
      {files.map(({ name, lines }) => (
        <details key={name} class="diff" open={isShort}>
          <summary>{name}</summary>
          <pre>
            {lines.map((line, index) => (
              <span key={index} class={{ "+": "added", "-": "removed", "@": "hunk" }[line.charAt(0)]}>
                {`${line}\n`}
              </span>
            ))}
          </pre>
        </details>
      ))}
      {files.length === 0 && <p class="hint">{words.noDiff}</p>}
      {diffIsCut && <p class="hint">{words.diffCut(commit?.slice(0, 10))}</p>}
    </section>
  );
}

/** Splits a unified diff, with or without git's headers. A file without hunks, such as a picture, keeps its header. */
function filesOf(diff: string): { name: string; lines: string[] }[] {
  const isGit = diff.startsWith("diff --git ");
  const parts = diff.split(isGit ? /^(?=diff --git )/m : /^(?=--- .*\n\+\+\+ .*\n@@)/m);
  return parts
    .filter((part) => part.trim())
    .map((part) => {
      const lines = part.trimEnd().split("\n");
      const firstHunk = lines.findIndex((line) => line.startsWith("@@"));
      const named = isGit ? /^diff --git .* "?b\/(.*?)"?$/m.exec(part) : /^\+\+\+ (.*?)\t?$/m.exec(part);
      return { name: named?.[1] ?? lines[0] ?? "", lines: lines.slice(firstHunk < 0 ? 1 : firstHunk) };
    });
}

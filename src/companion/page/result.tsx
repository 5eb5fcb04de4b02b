/** @jsxImportSource preact */
import type { ReviewedResult } from "../../kanban/results.ts";
import { durationOf } from "../../kanban/time.ts";
import { plural } from "../../messages/words.ts";
import { Facts } from "./fields.tsx";

const REVIEWS = { waiting: "To review", accepted: "Accepted", "sent back": "Sent back" };
/** The files of a longer diff start folded, and the browser lays out only those that are opened. */
const MOST_LINES_UNFOLDED = 400;

/** What `deskhand work` made of a task. */
export function Result({ result }: { result: ReviewedResult }) {
  const { review, check, cost, branch, commit, diff, diffIsCut } = result;
  const count = (tokens: number) => tokens.toLocaleString();
  const tokens = `${count(cost.inputTokens)} tokens in (${count(cost.cachedTokens)} cached), ${count(cost.outputTokens)} out`;
  const files = filesOf(diff);
  const isShort = files.reduce((sum, { lines }) => sum + lines.length, 0) <= MOST_LINES_UNFOLDED;
  return (
    <section class="result" aria-label="Result">
      <h3>
        Result <span class={`status ${review.replace(" ", "_")}`}>{REVIEWS[review]}</span>
      </h3>
      <Facts
        facts={{
          Check: check ? `${check.command} passed` : "None was run",
          Cost: `${tokens}, ${plural(cost.steps, "step")}, ${durationOf(cost.seconds)}`,
          "To take it": commit && <code>git merge {branch}</code>,
        }}
      />
      {check?.output && (
        <details>
          <summary>The check's output</summary>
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
      {files.length === 0 && <p class="hint">No file changed.</p>}
      {diffIsCut && (
        <p class="hint">The diff is cut short here.{commit && ` "git show ${commit.slice(0, 10)}" has all of it.`}</p>
      )}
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

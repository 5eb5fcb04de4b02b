/** @jsxImportSource preact */
import type { Details } from "../cards.ts";
import { when } from "./time.ts";

const ACTIONS = {
  created: "Added",
  claimed: "Started",
  completed: "Finished",
  deleted: "Deleted",
  restored: "Restored",
};

export function History({ entries }: { entries: Details["history"] }) {
  return (
    <section class="history">
      <h3>History</h3>
      <ol>
        {[...entries].reverse().map(({ seq, at, action, byPerson, changes }) => (
          <li key={seq}>
            <time>{when(at)}</time>
            <div>
              <b>
                {action === "updated" ? "Changed" : ACTIONS[action]} by {byPerson ? "you" : "an agent"}
              </b>
              {changes
                .filter(
                  ({ field, value }) =>
                    value !== null && action !== "created" && (action === "updated" || field !== "status"),
                )
                .map(({ field, value }) => (
                  <p key={field} class="prose">
                    {field.replace("_", " ")}: {[value].flat().join(", ")}
                  </p>
                ))}
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** @jsxImportSource preact */

import type { Details } from "../cards.ts";
import { when } from "./time.ts";
import { words } from "./words.ts";

export function History({ entries }: { entries: Details["history"] }) {
  return (
    <section class="history">
      <h3>{words.history}</h3>
      <ol>
        {[...entries].reverse().map(({ seq, at, action, byPerson, changes }) => (
          <li key={seq}>
            <time>{when(at)}</time>
            <div>
              <b>{words.changedBy(action, byPerson)}</b>
              {changes
                .filter(
                  ({ field, value }) =>
                    value !== null && action !== "created" && (action === "updated" || field !== "status"),
                )
                .map(({ field, value }) => (
                  <p key={field} class="prose">
                    {words.fieldBecame(field, [value].flat().map(String))}
                  </p>
                ))}
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}

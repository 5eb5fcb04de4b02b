/** @jsxImportSource preact */

import { complain } from "./notice.tsx";
import type { Place } from "./place.ts";
import { queryString, request } from "./server.ts";
import { words } from "./words.ts";

const FORMATS = { csv: "CSV", markdown: "Markdown", json: "JSON" };

/** Saves the tasks that pass the filters, as `deskhand task export` does. */
export function ExportButtons({ place: { project, tag, search } }: { place: Place }) {
  const save = async (format: string) => {
    const content = await request<string>(`export?${queryString({ format, project, tag, search })}`);
    const href = URL.createObjectURL(new Blob([content]));
    Object.assign(document.createElement("a"), { href, download: `tasks.${format.replace("markdown", "md")}` }).click();
    URL.revokeObjectURL(href);
  };
  return (
    <span class="export">
      {words.exportAs}
      {Object.entries(FORMATS).map(([format, name]) => (
        <button key={format} type="button" onClick={() => save(format).catch(complain)}>
          {name}
        </button>
      ))}
    </span>
  );
}

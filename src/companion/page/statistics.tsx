/** @jsxImportSource preact */

import type { Statistics } from "../../kanban/statistics.ts";
import { ExportButtons } from "./export.tsx";
import { useLive } from "./live.ts";
import type { Go, Place } from "./place.ts";
import { words } from "./words.ts";

/** The pause between two reads of the figures, which cost more than the columns do. */
const REST_MS = 2000;

interface Bar {
  label: string;
  value: number;
  /** The value in words, where it is not a plain count. */
  text?: string;
  tone?: string;
}

export function StatisticsView({ place, go }: { place: Place; go: Go }) {
  const { project, tag } = place;
  const { data } = useLive<Statistics>("statistics", { project, tag }, REST_MS);
  if (!data) return null;
  const { counts, days, minutesByHour, medianSeconds, openByPriority, tags } = data;
  const week = days.slice(-7);
  const figures = {
    [words.doneToday]: words.number(days.at(-1)?.done ?? 0),
    [words.doneThisWeek]: words.number(week.reduce((sum, { done }) => sum + done, 0)),
    [words.activeThisWeek]: words.duration(week.reduce((sum, { activeSeconds }) => sum + activeSeconds, 0)),
    [words.medianTask]: medianSeconds === null ? "–" : words.duration(medianSeconds),
    [words.stillOpen]: words.number((counts.todo ?? 0) + (counts.in_progress ?? 0) + (counts.blocked ?? 0)),
  };
  const openAt = (priority: number) => openByPriority.find((row) => row.priority === priority)?.n ?? 0;
  return (
    <main class="statistics">
      <Scope place={place} go={go} />
      <dl class="figures">
        {Object.entries(figures).map(([label, value]) => (
          <div key={label} class="panel">
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Chart
        title={words.doneEachDay}
        kind="upright"
        bars={days.map(({ day, done }) => ({ label: words.barDay(day), value: done }))}
      />
      <Chart
        title={words.activeEachDay}
        kind="upright"
        bars={days.map(({ day, activeSeconds: value }) => ({
          label: words.barDay(day),
          value,
          text: words.barDuration(value),
          tone: "p3",
        }))}
      />
      <Chart
        title={words.activeByHour}
        kind="upright dense"
        bars={minutesByHour.map((value, hour) => ({
          label: String(hour),
          value,
          text: words.barDuration(value * 60),
          tone: "p3",
        }))}
      />
      <Chart
        title={words.openByPriority}
        kind="level"
        bars={[1, 2, 3, 4, 5].map((priority) => ({
          label: `P${priority}`,
          value: openAt(priority),
          tone: `p${priority}`,
        }))}
      />
      <Chart title={words.mostUsedTags} kind="level" bars={tags.map(({ tag, n }) => ({ label: tag, value: n }))} />
    </main>
  );
}

/** `deskhand report` counts one project unless it is told otherwise, and the page counts all, so this says which. */
function Scope({ place, go }: { place: Place; go: Go }) {
  const { project, tag, here } = place;
  const flags = [!project && "--all", tag && `--tag ${/^[\w-]+$/.test(tag) ? tag : JSON.stringify(tag)}`];
  return (
    <p class="scope hint">
      <span>
        {words.scopeBeforeCommand(Boolean(project), tag)}{" "}
        <code>{["deskhand report --week", ...flags].filter(Boolean).join(" ")}</code>
      </span>
      <ExportButtons place={place} />
      {!project && here && (
        <button type="button" onClick={() => go({ project: here })}>
          {words.onlyThisProject}
        </button>
      )}
    </p>
  );
}

/** A list of labels and values that CSS draws as bars, so a screen reader gets the figures as they are. */
function Chart({ title, kind, bars }: { title: string; kind: string; bars: Bar[] }) {
  const most = Math.max(0, ...bars.map(({ value }) => value));
  return (
    <figure class={`panel chart ${kind}`}>
      <figcaption>{title}</figcaption>
      {most === 0 ? (
        <p class="empty">{words.emptyChart}</p>
      ) : (
        <ol>
          {bars.map(({ label, value, text = words.number(value), tone }) => (
            <li key={label} class={tone} title={words.labelled(label, text)}>
              <span class="label">{label}</span>
              <span class="bar" style={{ "--share": value / most }} />
              <span class="value">{value > 0 && text}</span>
            </li>
          ))}
        </ol>
      )}
    </figure>
  );
}

/** @jsxImportSource preact */
import type { Statistics } from "../../kanban/statistics.ts";
import { durationOf } from "../../kanban/time.ts";
import { ExportButtons } from "./export.tsx";
import { useLive } from "./live.ts";
import type { Go, Place } from "./place.ts";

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
    "Done today": days.at(-1)?.done.toLocaleString(),
    "Done in 7 days": week.reduce((sum, { done }) => sum + done, 0).toLocaleString(),
    "Active in 7 days": durationOf(week.reduce((sum, { activeSeconds }) => sum + activeSeconds, 0)),
    "Median task": medianSeconds === null ? "–" : durationOf(medianSeconds),
    "Still open": ((counts.todo ?? 0) + (counts.in_progress ?? 0) + (counts.blocked ?? 0)).toLocaleString(),
  };
  const dayLabel = (day: string) => day.slice(5);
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
        title="Tasks done each day"
        kind="upright"
        bars={days.map(({ day, done }) => ({ label: dayLabel(day), value: done }))}
      />
      <Chart
        title="Active time each day"
        kind="upright"
        bars={days.map(({ day, activeSeconds: value }) => ({
          label: dayLabel(day),
          value,
          text: durationOf(value),
          tone: "p3",
        }))}
      />
      <Chart
        title="When the work happens"
        kind="upright dense"
        bars={minutesByHour.map((value, hour) => ({
          label: String(hour),
          value,
          text: durationOf(value * 60),
          tone: "p3",
        }))}
      />
      <Chart
        title="Open tasks by priority"
        kind="level"
        bars={[1, 2, 3, 4, 5].map((priority) => ({
          label: `P${priority}`,
          value: openAt(priority),
          tone: `p${priority}`,
        }))}
      />
      <Chart title="Most used tags" kind="level" bars={tags.map(({ tag, n }) => ({ label: tag, value: n }))} />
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
        {project ? "This project" : "All projects"}
        {tag && `, only #${tag}`}, as in <code>{["deskhand report --week", ...flags].filter(Boolean).join(" ")}</code>
      </span>
      <ExportButtons place={place} />
      {!project && here && (
        <button type="button" onClick={() => go({ project: here })}>
          Only this project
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
        <p class="empty">Nothing yet.</p>
      ) : (
        <ol>
          {bars.map(({ label, value, text = value.toLocaleString(), tone }) => (
            <li key={label} class={tone} title={`${label}: ${text}`}>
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

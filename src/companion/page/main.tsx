/** @jsxImportSource preact */

import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Status } from "../../kanban/task.ts";
import type { FiredReminder } from "../../runs/reminders.ts";
import type { Snapshot } from "../api.ts";
import { AddTask } from "./add.tsx";
import { AddJob } from "./add-job.tsx";
import { Board } from "./board.tsx";
import { useComposed } from "./composing.ts";
import { Deleted } from "./deleted.tsx";
import { TaskDetails } from "./details.tsx";
import { Dialog } from "./dialog.tsx";
import { Header, Offline, Toolbar } from "./header.tsx";
import { ignoreSecondClicks, KEY_HELP, useKeys } from "./keys.ts";
import { useConnection, useLive } from "./live.ts";
import { clearNotice, Toast, takeOffer } from "./notice.tsx";
import { CLOSED, usePlace } from "./place.ts";
import { PoolView } from "./pool.tsx";
import { StatisticsView } from "./statistics.tsx";
import { startTheme, switchTheme } from "./theme.ts";
import { Unattended } from "./unattended.tsx";
import { words } from "./words.ts";

/** Only the head of each column is fetched, so the page is as quick on a large board as on a small one. */
const PAGE_SIZE = 30;
const JOBS_REST_MS = 500;

function App() {
  const connection = useConnection();
  const [place, go] = usePlace();
  const [limits, setLimits] = useState({
    todo: PAGE_SIZE,
    in_progress: PAGE_SIZE,
    blocked: PAGE_SIZE,
    done: PAGE_SIZE,
  });
  const { project, tag, view, task, dialog } = place;
  const search = useComposed(place.search);
  const { data: board, error } = useLive<Snapshot>("board", { project, tag, search, ...limits });
  const { data: reminders = [] } = useLive<FiredReminder[]>("reminders", {}, JOBS_REST_MS);
  const { data: hasPool = false } = useLive<boolean>("has-pool", {}, JOBS_REST_MS);

  const more = (status: Status) => setLimits({ ...limits, [status]: limits[status] + PAGE_SIZE });
  useKeys({
    n: () => go({ dialog: "add" }),
    N: () => go({ dialog: "job" }),
    "?": () => go({ dialog: "keys" }),
    "/": () => document.getElementById("search")?.focus(),
    b: () => go({ view: "board" }),
    s: () => go({ view: "statistics" }),
    a: () => go({ view: "unattended" }),
    p: () => hasPool && go({ view: "pool" }),
    r: () => go({ view: "deleted" }),
    t: switchTheme,
    z: takeOffer,
    Escape() {
      clearNotice();
      go({ search: "", tag: "", project: "" });
    },
  });
  const needs = reminders.length + (board ? board.columns.blocked.total + board.approvals.length : 0);
  useLayoutEffect(() => {
    document.title = needs > 0 ? words.windowTitle(needs) : "Deskhand";
  }, [needs]);

  const lost = connection.state === "lost";
  const choice = { projects: board?.projects ?? [], preferred: project || place.here, go };
  return (
    <div class={lost ? "app stale" : "app"}>
      {lost && <Offline {...connection} />}
      <Header
        mood={board?.mood}
        connection={connection}
        onAdd={() => go({ dialog: "add" })}
        onKeys={() => go({ dialog: "keys" })}
      />
      <Toolbar hasPool={hasPool} place={place} go={go} projects={choice.projects} tags={board?.tags ?? []} />
      {connection.state === "live" && error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
      {view === "board" && board && <Board board={board} reminders={reminders} place={place} go={go} onMore={more} />}
      {view === "statistics" && <StatisticsView place={place} go={go} />}
      {view === "unattended" && <Unattended project={project} go={go} />}
      {view === "pool" && <PoolView go={go} />}
      {view === "deleted" && <Deleted project={project} />}
      {task && <TaskDetails key={task} place={place} go={go} />}
      {dialog === "add" && <AddTask {...choice} />}
      {dialog === "job" && <AddJob {...choice} hasPool={hasPool} />}
      {dialog === "keys" && <KeyHelp onClose={() => go(CLOSED)} />}
      {!task && !dialog && <Toast />}
    </div>
  );
}

function KeyHelp({ onClose }: { onClose(): void }) {
  return (
    <Dialog title={words.keys} onClose={onClose}>
      <dl class="facts">
        {KEY_HELP.map(([keys, what]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{what}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

startTheme();
ignoreSecondClicks();
render(<App />, document.body);

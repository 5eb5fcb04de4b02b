// The background process: one for each home folder. It serves the board, shows the pet and runs the scheduler.

import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { loadSetup } from "../config/load.ts";
import { openBoard } from "../kanban/board.ts";
import { LANGUAGES } from "../messages/languages.ts";
import { languageOn, useLanguage } from "../messages/telling.ts";
import { type DaemonStatus, daemonFile, daemonStatus, readAddress, writeAddress } from "../platform/daemon.ts";
import { Failure } from "../platform/errors.ts";
import { tryLock } from "../platform/lock.ts";
import { releaseUnusedPages } from "../platform/memory.ts";
import { notify } from "../platform/notify.ts";
import { isReminderWaiting } from "../runs/reminder.ts";
import { startScheduler } from "../runs/service.ts";
import { readingRoutes } from "./api.ts";
import { editingRoutes } from "./edits.ts";
import { Feed } from "./feed.ts";
import { jobRoutes } from "./jobs.ts";
import { logError } from "./log.ts";
import { needsNotifier } from "./needs.ts";
import { PetKeeper, petRequest } from "./pet-keeper.ts";
import { PoolLink } from "./pool.ts";
import { openBoardWindow } from "./show.ts";
import { serveBoard } from "./web.ts";

/** Longer than the page's slowest retry, so that an open page keeps a restarted process alive. */
const IDLE_MS = 45_000;
const LOCK_PATIENCE_MS = 30_000;
/** This long after the pet or a page has opened, the code that opened it is no longer needed in memory. */
const SETTLE_MS = 2000;

export interface DaemonOptions {
  home: string;
  /** Keep running with nothing to do. */
  stay: boolean;
  signal: AbortSignal;
}

/** Resolves when the process should exit: false if another one is already running. */
export async function runDaemon(options: DaemonOptions): Promise<boolean> {
  const release = await takeLock(options.home);
  if (!release) return false;
  try {
    await serve(options);
    return true;
  } finally {
    release();
  }
}

/** Undefined if another process holds the lock and answers. If that one is starting or stopping, this waits for it. */
async function takeLock(home: string): Promise<(() => void) | undefined> {
  for (const deadline = Date.now() + LOCK_PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    const release = tryLock(daemonFile("lock", home));
    if (release || (await daemonStatus())) return release;
  }
  throw new Failure("board.daemon_stuck", { lock: daemonFile("lock", home) });
}

async function serve({ home, stay, signal }: DaemonOptions): Promise<void> {
  const { board: settings, jobs } = (await loadSetup({ home, project: home })).config;
  const previous = readAddress(home);
  const token = previous?.token ?? randomBytes(24).toString("base64url");
  const { promise: stopped, resolve: stop } = Promise.withResolvers<void>();
  const board = openBoard();
  const announce = needsNotifier(settings, board.now, (notice) => void notify(notice).catch(logError));
  // While a job runs or waits, Quit only closes the pet, since the job needs this process.
  const quit = (): void => (scheduler.busy() ? pet.close() : stop());
  const pet = new PetKeeper(settings.petCorner, () => void openBoardWindow(web.ticketUrl()).catch(logError), quit);
  const pool = new PoolLink();
  const settle = setTimeout(() => pet.showing && releaseUnusedPages(), SETTLE_MS).unref();
  let stays = stay;
  let usedAt = performance.now();

  const status = (): DaemonStatus => ({
    pid: process.pid,
    url: web.url,
    stays,
    viewers: web.viewers(),
    pet: pet.showing,
  });
  const web = await serveBoard({
    token,
    // If the configured port is taken, try the previous process's port, to which an open page may reconnect.
    ports: [settings.port, previous?.port ?? 0].filter(Boolean),
    routes: {
      ...readingRoutes(board),
      ...editingRoutes(board, () => feed.poll(true)),
      ...jobRoutes(home, board, pool, () => feed.refresh()),
      "POST status": status,
      "POST ticket": () => web.ticketUrl(),
      "POST wake": (body) => {
        stays ||= z.object({ stay: z.boolean() }).parse(body).stay;
        usedAt = performance.now();
        scheduler.wake();
        return status();
      },
      "POST use-language": async (body) => {
        const { language } = z.object({ language: z.enum(LANGUAGES) }).parse(body);
        if (language === languageOn("screen")) return {};
        await useLanguage(language, ["screen"]);
        feed.poll(true);
        feed.refresh();
        return {};
      },
      "POST pet": (body) =>
        pet
          .request(petRequest.parse(body))
          .then(() => settle.refresh())
          .then(status),
      "POST stop": () => {
        setImmediate(stop);
        return status();
      },
    },
    onViewers(count) {
      feed.setWatched(count > 0);
      settle.refresh();
    },
  });
  // Before the scheduler starts: if this fails, as on a full disk, the process ends and would cut off its jobs.
  writeAddress(home, { pid: process.pid, port: web.port, token });
  const feed: Feed = new Feed(board, {
    publish: web.broadcast,
    onMood: (mood, needs) => {
      pet.show(mood);
      announce(needs);
    },
  });
  const scheduler = startScheduler({
    home,
    concurrency: jobs.concurrency,
    onChange: () => feed.refresh(),
    onError: logError,
  });

  const idleCheck = setInterval(() => {
    if (stays || pet.showing || web.viewers() > 0 || scheduler.busy() || isReminderWaiting())
      usedAt = performance.now();
    else if (performance.now() - usedAt >= IDLE_MS) stop();
  }, IDLE_MS / 9);
  signal.addEventListener("abort", () => stop());
  if (!signal.aborted) await stopped;

  // The server closes first, so that whoever adds a job from now on starts a new process.
  web.close();
  clearInterval(idleCheck);
  clearTimeout(settle);
  feed.stop();
  pet.close();
  pool.close();
  await scheduler.stop();
  board.close();
  writeAddress(home, { port: web.port, token });
}

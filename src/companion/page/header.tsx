/** @jsxImportSource preact */

import type { Mood } from "../../kanban/mood.ts";
import type { Snapshot } from "../api.ts";
import { Icon } from "./icon.tsx";
import { moveFocus } from "./keys.ts";
import type { Connection } from "./live.ts";
import { Pet } from "./pet.tsx";
import { type Go, type Place, VIEWS } from "./place.ts";
import { switchTheme } from "./theme.ts";
import { useTick } from "./time.ts";
import { words } from "./words.ts";

export function Header(props: { mood?: Mood; connection: Connection; onAdd(): void; onKeys(): void }) {
  const { mood, connection, onAdd, onKeys } = props;
  return (
    <header class="top">
      {mood && <Pet mood={mood} />}
      <div class="mood" role="status">
        <h1 class={mood?.state}>{mood ? words.mood(mood.state) : "Deskhand"}</h1>
        <p title={mood?.caption}>{mood?.caption}</p>
      </div>
      <span class={`connection ${connection.state}`}>{words.connection(connection.state)}</span>
      <button type="button" class="quiet" aria-label={words.keys} title={`${words.keys} (?)`} onClick={onKeys}>
        <Icon name="keys" />
      </button>
      <button
        type="button"
        class="quiet"
        aria-label={words.theme}
        title={`${words.theme} (t)`}
        data-repeats
        onClick={switchTheme}
      >
        <Icon name="theme" />
      </button>
      <button type="button" class="primary" title={`${words.newTask} (n)`} onClick={onAdd}>
        <Icon name="plus" /> {words.newTask}
      </button>
    </header>
  );
}

export function Offline({ retryAt, retry }: { retryAt: number; retry(): void }) {
  useTick(500);
  const seconds = Math.ceil((retryAt - Date.now()) / 1000);
  return (
    <div class="offline">
      <b role="alert">{words.disconnected}</b>
      <span>{words.retrying(seconds)}</span>
      <button type="button" onClick={retry}>
        {words.retryNow}
      </button>
    </div>
  );
}

interface ToolbarProps extends Pick<Snapshot, "projects" | "tags"> {
  place: Place;
  go: Go;
  hasPool: boolean;
}

export function Toolbar({ place, go, projects, tags, hasPool }: ToolbarProps) {
  const views = VIEWS.filter((view) => hasPool || view !== "pool");
  const onSearchKey = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Escape") (event.currentTarget as HTMLElement).blur();
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    moveFocus(0, 0);
  };
  return (
    <div class="toolbar">
      <nav aria-label={words.views}>
        {views.map((view) => (
          <button key={view} type="button" aria-current={view === place.view} onClick={() => go({ view })}>
            {words.view(view)}
          </button>
        ))}
      </nav>
      <label class="search">
        <Icon name="search" />
        <input
          id="search"
          type="search"
          aria-label={words.search}
          placeholder={words.search}
          autocomplete="off"
          value={place.search}
          onInput={({ currentTarget }) => go({ search: currentTarget.value, view: "board" })}
          onKeyDown={onSearchKey}
        />
      </label>
      <Filter
        name={words.project}
        all={words.allProjects}
        value={place.project}
        options={projectOptions(projects)}
        onPick={(project) => go({ project })}
      />
      <Filter
        name={words.tag}
        all={words.allTags}
        value={place.tag}
        options={tags.map((tag) => [tag, tag])}
        onPick={(tag) => go({ tag, view: place.view === "statistics" ? place.view : "board" })}
      />
    </div>
  );
}

type Option = [value: string, label: string];

/** Two folders of one name are told apart by their paths. */
export function projectOptions(projects: Snapshot["projects"]): Option[] {
  const isShared = (name: string) => projects.filter((project) => project.name === name).length > 1;
  return projects.map(({ path, name }) => [path, isShared(name) ? path : name]);
}

function Filter({
  name,
  all,
  value,
  options,
  onPick,
}: {
  name: string;
  /** The name of the choice that filters nothing. */
  all: string;
  value: string;
  options: Option[];
  onPick(value: string): void;
}) {
  const shown = new Map<string, string>([["", all], ...options]);
  // The chosen value stays in the list after its last task has gone, since it still filters the board.
  if (!shown.has(value)) shown.set(value, value);
  return (
    <select
      aria-label={name}
      class={value && "set"}
      value={value}
      onChange={({ currentTarget }) => onPick(currentTarget.value)}
    >
      {[...shown].map(([option, label]) => (
        <option key={option} value={option}>
          {label}
        </option>
      ))}
    </select>
  );
}

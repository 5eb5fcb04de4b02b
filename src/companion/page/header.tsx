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

const MOODS = {
  working: "Working",
  thinking: "Thinking",
  idle: "Taking a break",
  sleeping: "Asleep",
  needs_you: "Needs you",
};
const CONNECTIONS = { connecting: "Connecting", live: "Live", lost: "Offline" };

export function Header(props: { mood?: Mood; connection: Connection; onAdd(): void; onKeys(): void }) {
  const { mood, connection, onAdd, onKeys } = props;
  return (
    <header class="top">
      {mood && <Pet mood={mood} />}
      <div class="mood" role="status">
        <h1 class={mood?.state}>{mood ? MOODS[mood.state] : "Deskhand"}</h1>
        <p title={mood?.caption}>{mood?.caption}</p>
      </div>
      <span class={`connection ${connection.state}`}>{CONNECTIONS[connection.state]}</span>
      <button type="button" class="quiet" aria-label="Keys" title="Keys (?)" onClick={onKeys}>
        <Icon name="keys" />
      </button>
      <button
        type="button"
        class="quiet"
        aria-label="Light or dark"
        title="Light or dark (t)"
        data-repeats
        onClick={switchTheme}
      >
        <Icon name="theme" />
      </button>
      <button type="button" class="primary" title="New task (n)" onClick={onAdd}>
        <Icon name="plus" /> New task
      </button>
    </header>
  );
}

export function Offline({ retryAt, retry }: { retryAt: number; retry(): void }) {
  useTick(500);
  const seconds = Math.ceil((retryAt - Date.now()) / 1000);
  return (
    <div class="offline">
      <b role="alert">Disconnected. This is the board as it last was.</b>
      <span>{seconds > 0 ? `Trying again in ${seconds} s.` : "Trying again…"}</span>
      <button type="button" onClick={retry}>
        Try now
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
  const views = Object.entries(VIEWS).filter(([view]) => hasPool || view !== "pool");
  const onSearchKey = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Escape") (event.currentTarget as HTMLElement).blur();
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    moveFocus(0, 0);
  };
  return (
    <div class="toolbar">
      <nav aria-label="Views">
        {views.map(([view, name]) => (
          <button
            key={view}
            type="button"
            aria-current={view === place.view}
            onClick={() => go({ view: view as Place["view"] })}
          >
            {name}
          </button>
        ))}
      </nav>
      <label class="search">
        <Icon name="search" />
        <input
          id="search"
          type="search"
          aria-label="Search"
          placeholder="Search"
          autocomplete="off"
          value={place.search}
          onInput={({ currentTarget }) => go({ search: currentTarget.value, view: "board" })}
          onKeyDown={onSearchKey}
        />
      </label>
      <Filter
        name="Project"
        value={place.project}
        options={projectOptions(projects)}
        onPick={(project) => go({ project })}
      />
      <Filter
        name="Tag"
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
  value,
  options,
  onPick,
}: {
  name: string;
  value: string;
  options: Option[];
  onPick(value: string): void;
}) {
  const shown = new Map<string, string>([["", `All ${name.toLowerCase()}s`], ...options]);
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

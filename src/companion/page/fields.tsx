/** @jsxImportSource preact */
// The parts that the page's forms share.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Snapshot } from "../api.ts";
import type { Link } from "../cards.ts";
import { useComposed } from "./composing.ts";
import { projectOptions } from "./header.tsx";
import { Icon } from "./icon.tsx";
import { useLive } from "./live.ts";
import { complain } from "./notice.tsx";
import { words } from "./words.ts";

interface FormProps {
  /** What it throws is shown. The form is not sent again until it has settled. */
  onSend(): Promise<unknown> | unknown;
  takesFocus?: boolean;
  children: ComponentChildren;
}

/** Ctrl+Enter sends it from a text area too. */
export function Form({ onSend, takesFocus, children }: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  const isSending = useRef(false);
  useLayoutEffect(() => {
    // Later than the dialog around it opens, which moves the focus too.
    if (takesFocus) queueMicrotask(() => form.current?.querySelector<HTMLElement>("input, textarea")?.focus());
  }, [takesFocus]);
  const onSubmit = async (event: Event) => {
    event.preventDefault();
    if (isSending.current) return;
    isSending.current = true;
    await Promise.resolve(onSend()).catch((error) => complain(error));
    isSending.current = false;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    form.current?.requestSubmit();
  };
  return (
    <form ref={form} onSubmit={onSubmit} onKeyDown={onKeyDown}>
      {children}
    </form>
  );
}

/** The row that ends a form: its button, and a way to be rid of the draft. */
export function FormButtons({ label, onDiscard }: { label: string; onDiscard?: false | (() => void) }) {
  return (
    <div class="actions">
      {onDiscard && (
        <button type="button" onClick={onDiscard}>
          {words.discard}
        </button>
      )}
      <button type="submit" class="primary">
        {label}
      </button>
    </div>
  );
}

interface ProjectProps {
  projects: Snapshot["projects"];
  preferred: string;
  /** An empty `project` means the folder that was typed. */
  value: { project: string; folder: string };
  onChange(change: { project?: string; folder?: string }): void;
}

export function ProjectField({ projects, preferred, value: { project, folder }, onChange }: ProjectProps) {
  const options = new Map(projectOptions(projects));
  for (const path of [preferred, project]) if (path && !options.has(path)) options.set(path, path);
  return (
    <>
      <label>
        {words.project}
        <select value={project} onChange={({ currentTarget }) => onChange({ project: currentTarget.value })}>
          {[...options].map(([path, label]) => (
            <option key={path} value={path}>
              {label}
            </option>
          ))}
          <option value="">{words.anotherFolder}</option>
        </select>
      </label>
      {!project && (
        <label>
          {words.folder}
          <input
            required
            placeholder={words.folderHint}
            value={folder}
            onInput={({ currentTarget }) => onChange({ folder: currentTarget.value })}
          />
        </label>
      )}
    </>
  );
}

interface PickerProps {
  label: string;
  project: string;
  /** The task that is being edited, which cannot be picked. */
  own?: string;
  picked: Link[];
  /** Only one task can be picked. */
  single?: boolean;
  onChange(picked: Link[]): void;
}

/** Picks other tasks of a project by searching for them. */
export function TaskPicker({ label, project, own, picked, single, onChange }: PickerProps) {
  const [typed, setTyped] = useState("");
  const search = useComposed(typed);
  const box = useRef<HTMLFieldSetElement>(null);
  const change = (links: Link[]) => {
    onChange(links);
    setTyped("");
    box.current?.querySelector("input")?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing || !search) return;
    event.preventDefault();
    box.current?.querySelector<HTMLElement>(".links button")?.click();
  };
  return (
    <fieldset ref={box} class="picker">
      <legend>{label}</legend>
      {picked.map((link) => (
        <p key={link.id} class="picked">
          <span>{link.title}</span>
          <button
            type="button"
            class="quiet"
            aria-label={words.removeLink(link.title)}
            onClick={() => change(picked.filter(({ id }) => id !== link.id))}
          >
            <Icon name="close" />
          </button>
        </p>
      ))}
      <input
        aria-label={label}
        placeholder={words.findTask}
        autocomplete="off"
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {search.trim() && (
        <Matches
          key={search}
          query={{ project, search }}
          leftOut={[own, ...picked.map(({ id }) => id)]}
          onPick={(link) => change(single ? [link] : [...picked, link])}
        />
      )}
    </fieldset>
  );
}

function Matches(props: { query: Record<string, string>; leftOut: (string | undefined)[]; onPick(link: Link): void }) {
  const links = useLive<Link[]>("find", props.query).data?.filter(({ id }) => !props.leftOut.includes(id));
  if (links?.length === 0) return <p class="hint">{words.noOtherTask}</p>;
  return <Links links={links ?? []} onPick={props.onPick} />;
}

export function Links({ title, links, onPick }: { title?: string; links: Link[]; onPick(link: Link): void }) {
  if (links.length === 0) return null;
  return (
    <section class="links">
      {title && <h3>{title}</h3>}
      {links.map((link) => (
        <button key={link.id} type="button" onClick={() => onPick(link)}>
          <span>{link.title}</span> <span class={`status ${link.status}`}>{words.status(link.status)}</span>
        </button>
      ))}
    </section>
  );
}

/** Labels with their values. An empty value is left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }) {
  return (
    <dl class="facts">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

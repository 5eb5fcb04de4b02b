import { useState } from "preact/hooks";

/** Part of the key, so that a later page can tell the drafts of this one. */
const VERSION = 1;

/**
 * State that outlasts Esc, Back and a reload, until it is set to undefined. `undefined` also means that there is no
 * draft. The key must not change while the component lives.
 */
export function useDraft<Draft>(name: string): [Draft | undefined, (draft: Draft | undefined) => void] {
  const key = `draft ${VERSION} ${name}`;
  const [draft, setDraft] = useState<Draft | undefined>(
    () => JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined,
  );
  const keep = (next: Draft | undefined) => {
    setDraft(next);
    if (next === undefined || next === "") localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(next));
  };
  return [draft, keep];
}

/** A form's draft. `field` gives the properties that tie an input to one of its texts. */
export function useFormDraft<Form extends object>(name: string, blank: Form) {
  const [draft, setDraft] = useDraft<Partial<Form>>(name);
  const form = { ...blank, ...draft };
  const change = (changes: Partial<Form>) => setDraft({ ...draft, ...changes });
  const field = (key: keyof Form & string) => ({
    name: key,
    value: String(form[key]),
    autocomplete: "off",
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      change({ [key]: currentTarget.value } as Partial<Form>),
  });
  return { form, change, field, hasDraft: draft !== undefined, discard: () => setDraft(undefined) };
}

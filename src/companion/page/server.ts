// The page's side of the API in ../api.ts.

import { LOCALE_HEADER } from "../page-header.ts";
import { words } from "./words.ts";

export const token = new URLSearchParams(location.search).get("token") ?? "";

const locale = document.documentElement.lang;

export type Query = Record<string, string | number | boolean>;

export function queryString(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== "");
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
}

/** The server said no. `code` is that of its `Failure`, if it was one. */
export class Refusal extends Error {
  readonly code?: string;

  constructor({ error, code }: { error: string; code?: string }) {
    super(error);
    this.code = code;
  }
}

/** The one in platform/errors.ts would bring every sentence of the catalogue into the page's script. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A GET, or with a body a POST. It rejects with a message for the person. */
export async function request<Reply>(path: string, body?: object): Promise<Reply> {
  const response = await fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json", [LOCALE_HEADER]: locale },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error(words.unreachable);
  });
  // The board was opened in another language since. Not after a write, whose draft has yet to be cleared.
  if (!body && (response.headers.get(LOCALE_HEADER) ?? locale) !== locale) location.reload();
  const reply = await response.json();
  if (!response.ok) throw new Refusal(reply);
  return reply;
}

// The page's side of the API in ../api.ts.
import { Failure } from "../../platform/errors.ts";

export const token = new URLSearchParams(location.search).get("token") ?? "";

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

/** A GET, or with a body a POST. It rejects with a message for the person. */
export async function request<Reply>(path: string, body?: object): Promise<Reply> {
  const response = await fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Failure("board.daemon_unreachable");
  });
  const reply = await response.json();
  if (!response.ok) throw new Refusal(reply);
  return reply;
}

// Reads a session's log for the turns that the conversation can go back to.
import type { Message } from "../../model/types.ts";
import type { LogRecord } from "./session-log.ts";

/** The history after a record. It is the same list, where the record only adds to it. */
export function historyAfter(messages: Message[], record: LogRecord): Message[] {
  if (record.type === "message") messages.push(record.message);
  if (record.type === "rewound") return [...record.messages];
  return record.type === "compacted" ? [...record.summary, ...messages.slice(messages.length - record.kept)] : messages;
}

export function historyBefore(turn: number, records: LogRecord[]): Message[] {
  const start = records.findIndex((record) => record.type === "turn" && record.turn === turn);
  return records.slice(0, start < 0 ? undefined : start).reduce(historyAfter, []);
}

/** Each turn with its prompt, the oldest first, less those that were rewound. */
export function promptsOf(records: LogRecord[]): { turn: number; prompt: string }[] {
  let turns: { turn: number; prompt?: string }[] = [];
  for (const record of records) {
    const latest = turns.at(-1);
    if (record.type === "turn") turns.push({ turn: record.turn });
    if (record.type === "rewound") turns = turns.filter(({ turn }) => turn < record.turn);
    if (latest && record.type === "message" && record.message.role === "user" && !record.message.note)
      latest.prompt ??= record.message.text;
  }
  return turns.flatMap(({ turn, prompt }) => (prompt === undefined ? [] : { turn, prompt }));
}

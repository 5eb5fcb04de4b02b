/** Leave to do one thing, shown exactly as it will be done. */
export interface Approval {
  kind: "approval";
  /** One line, such as "Edit src/main.py". */
  title: string;
  /** The exact diff, command or click. */
  preview: string;
  format: "diff" | "command" | "text";
  /** The rules that "always" would add. Empty where every time must be asked. */
  rules: string[];
  /** Wider rules, which cover the next command like this one too. A front end offers these, and answers with them. */
  proposed?: string[];
  /** Offers `always` under this label, for a leave that the asker keeps itself, such as one for the rest of a turn. */
  lasting?: string;
  /** The id of the call that asks. */
  call?: string;
  /** Such a question is not for a person: the agent declines it, giving the path, if one of these is unsaved. */
  overwrites?: string[];
}

/** A server's own form: a flat JSON Schema of strings, numbers, booleans and enums. */
export interface Form {
  kind: "form";
  message: string;
  schema: { type: "object"; properties: Record<string, Record<string, unknown>>; required?: string[] };
}

export type Question = Approval | Form;

export type Answer =
  /** `always` keeps `rules`, or else the approval's own: for the project or, with `forSession`, until the session ends. */
  | { action: "accept"; always?: boolean; rules?: string[]; forSession?: boolean; content?: Record<string, unknown> }
  | { action: "decline"; reason?: string }
  /** Nobody was there to answer, or the call ended first. */
  | { action: "cancel" };

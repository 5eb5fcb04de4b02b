import { join } from "node:path";
import type { GuiConfig } from "../config/sections/gui.ts";
import { programName, refersTo, runsCode } from "../gui/guards/whitelist.ts";
import type { Caller } from "../gui/types.ts";
import { sentence } from "../messages/index.ts";
import { UsageError } from "../platform/errors.ts";
import { realPath } from "../platform/paths.ts";
import { Refused } from "../policy/authorize.ts";
import { decide, type Policy } from "../policy/decide.ts";
import { literalPattern } from "../policy/rules.ts";
import { type Flow, listSteps, stepsOf } from "./flow.ts";
import { templatesOf, usesOf, watchedFilesOf } from "./needs.ts";

/** What the config and the rules do not yet give a flow. */
interface MissingGrants {
  unlisted: string[];
  secrets: string[];
  /** Rules that are missing, which a yes from the user also supplies. */
  rules: string[];
}

/**
 * Asks once for the whole flow, and returns a caller that holds the answer. Where nobody can be asked, it throws
 * `Refused` with all the flags and config that the flow needs. Each action still passes every guard.
 */
export async function consent(
  flow: Flow,
  caller: Caller,
  policy: Policy,
  config: GuiConfig,
  rows?: number,
): Promise<Caller> {
  const lacks = lacksOf(flow, caller, policy, config);
  const { unlisted, secrets, rules } = lacks;
  // The guard itself offers to whitelist a program, and asks on the screen if a person is there.
  const isAnswerable = caller.ask !== undefined || (unlisted.length === 0 && (caller.watched || rules.length === 0));
  if (secrets.length > 0 || !isAnswerable) throw refusalFor(flow, lacks, policy, config).needing(rules);
  const unset = usesOf(flow, "secret").find(({ value }) => !process.env[value]);
  if (unset) throw new UsageError("flows.secret_unset", { where: unset.where, name: unset.value });

  const isAsked = caller.ask !== undefined && rules.length > 0;
  if (isAsked) await ask(flow, caller, rules, rows);
  const readable = [...templatesOf(flow).map(({ value }) => value), ...(isAsked ? watchedFilesOf(flow) : [])];
  return {
    ...caller,
    permit(group, program) {
      const verdict = caller.permit(group, program);
      const isGiven =
        isAsked &&
        (group === "gui" || rules.includes("execute")) &&
        flow.programs.some((own) => refersTo(own, program));
      return verdict === "ask" && isGiven ? "allow" : verdict;
    },
    checkRead: async (path) => (readable.includes(path) ? undefined : caller.checkRead?.(path)),
  };
}

/** Throws `Refused` where a rule denies something, since no flag or answer can change that. */
export function lacksOf(flow: Flow, caller: Pick<Caller, "permit">, policy: Policy, config: GuiConfig): MissingGrants {
  const rules = new Set<string>();
  for (const path of flow.programs) {
    const name = nameOf(path);
    const verdicts = {
      gui: caller.permit("gui", name),
      execute: runsCode(path) ? caller.permit("execute", name) : "allow",
    };
    if (Object.values(verdicts).includes("deny")) throw new Refused("flows.program_denied", { file: flow.file, name });
    if (config.confirm && verdicts.gui === "ask") rules.add(`gui(${literalPattern(name)})`);
    if (verdicts.execute === "ask") rules.add("execute");
  }
  const watched = watchedFilesOf(flow);
  for (const path of [...watched, ...templatesOf(flow).map(({ value }) => value)]) {
    const decision = decide(
      { server: "files", tool: "read", group: "read", subjects: [{ kind: "path", path: realPath(path) }] },
      policy,
    );
    if (decision.verdict === "deny")
      throw new Refused("flows.read_denied", { file: flow.file, path, reason: decision.reason });
    if (decision.verdict === "ask" && watched.includes(path)) for (const rule of decision.rules) rules.add(rule);
  }
  const isListed = (program: string) =>
    config.whitelist.some((entry) => refersTo(entry, program) || refersTo(program, entry));
  return {
    unlisted: flow.programs.filter((program) => !isListed(program)),
    secrets: usesOf(flow, "secret").flatMap(({ value }) => (config.secrets.includes(value) ? [] : value)),
    rules: [...rules],
  };
}

function nameOf(path: string): string {
  return programName({ pid: 0, path, args: [], ancestors: [] });
}

async function ask(flow: Flow, caller: Caller, rules: string[], rows: number | undefined): Promise<void> {
  const programs = flow.programs.map(nameOf);
  const title = sentence("flows.consent_title", { file: flow.file, steps: stepsOf(flow).length, programs, rows });
  const outline = listSteps(flow).map(({ text }) => text);
  const preview = sentence("flows.consent_steps", { outline, runsCode: rules.includes("execute") });
  const answer = await caller.ask?.({ kind: "approval", title, preview, format: "text", rules }, caller.signal);
  caller.signal.throwIfAborted();
  if (answer?.action === "accept") return;
  throw answer?.action === "decline" && answer.reason
    ? new Refused("gui.declined_because", { reason: answer.reason })
    : new Refused("flows.declined");
}

function refusalFor(
  flow: Flow,
  { unlisted, secrets, rules }: MissingGrants,
  { home }: Policy,
  config: GuiConfig,
): Refused {
  const settings = {
    ...(unlisted.length > 0 && { whitelist: [...config.whitelist, ...unlisted] }),
    ...(secrets.length > 0 && { secrets: [...config.secrets, ...secrets] }),
  };
  return new Refused("flows.needs", { file: flow.file, configFile: join(home, "agent.config.yaml"), settings, rules });
}

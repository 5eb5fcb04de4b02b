import { dirname } from "node:path";
import type { YamlFile } from "../config/yaml-file.ts";
import { sentence } from "../messages/index.ts";
import { type Channel, tell, wordsFor } from "../messages/telling.ts";
import { Failure, messageOf, UsageError } from "../platform/errors.ts";
import { realPath, shownPath } from "../platform/paths.ts";
import { oneLine } from "../platform/text.ts";
import { findCalledFlow } from "./find.ts";
import { type Flow, type FlowStep, type Source, stepsOf } from "./flow.ts";
import { isRecord, type Keys, type Written } from "./format.ts";
import { readOutline } from "./outline.ts";
import { assertKnown, assertSet, bindParameters, type Values } from "./params.ts";
import { type Compiled, compile } from "./step.ts";

export type { Flow, FlowStep } from "./flow.ts";
export { everyStep } from "./flow.ts";

const MAX_STEPS = 2000;
const MAX_CALL_DEPTH = 10;
const SHOWN_FAULTS = 10;

export interface LoadOptions {
  /** The parameters, as typed. */
  given?: Record<string, string>;
  /** What a relative path starts from. */
  project: string;
  /** For a check with no run: a parameter that has no value stays a placeholder. */
  lenient?: boolean;
  /** It is to run over rows, whose columns supply the names that are not given. */
  forRows?: boolean;
  /** Whether the rules let a flow that this one calls be read. */
  mayRead?(path: string): boolean;
}

/** What a flow shares with those that it calls. */
interface Loading {
  /** The files on the way to this one. */
  callers: string[];
  /** The parameters that its caller gives only as it runs. */
  late: string[];
  counted: { steps: number };
}

/** The names that a step may use. One that gets its value only as the flow runs has `undefined`. */
interface Scope {
  names: Map<string, string | undefined>;
  isRow?: boolean;
}

/** Reads a flow and checks all of it with these parameters. A fault is a `UsageError` with the file and line. */
export function loadFlow(path: string, options: LoadOptions): Flow {
  return new Loader(path, options, { callers: [], late: [], counted: { steps: 0 } }).load().flow;
}

/** A line for a list of flows: for a model, or in the language of the channel on which a person reads it. */
export function describeFlow({ name, path }: { name: string; path: string }, channel?: Channel): string {
  const say = channel ? wordsFor(channel) : sentence;
  try {
    const { description, params = {}, each_row } = readOutline(path).top;
    const names = Object.entries(params).map(([key, one]) => (one.default === undefined ? key : `${key}?`));
    const brief = description ? oneLine(description, 120) : undefined;
    return say("flows.listed", { name, params: names, forRows: each_row !== undefined, description: brief });
  } catch (error) {
    const fault = channel ? tell(messageOf(error), channel) : messageOf(error);
    return say("flows.listed_unreadable", { name, line: oneLine(fault, 200) });
  }
}

class Loader {
  readonly #options: LoadOptions;
  readonly #loading: Loading;
  readonly #source: Source;
  readonly #yaml: YamlFile;
  readonly #top: ReturnType<typeof readOutline>["top"];
  readonly #faults: UsageError[] = [];
  readonly #columns = new Set<string>();
  /** The names that steps outside a row use. */
  readonly #usedOnce = new Set<string>();
  /** Every name that a step so far reads into, whether or not that step is sure to run. */
  readonly #reads = new Set<string>();

  constructor(path: string, options: LoadOptions, loading: Loading) {
    const { project } = options;
    const { yaml, top } = readOutline(path);
    this.#options = options;
    this.#loading = loading;
    this.#source = { path, file: shownPath(project, path), folder: dirname(path), project };
    this.#yaml = yaml;
    this.#top = top;
  }

  /** `surelyRead` has the names that have a value once `steps` has run. */
  load(): { flow: Flow; surelyRead: string[] } {
    const { given = {}, lenient, forRows } = this.#options;
    const { file, project } = this.#source;
    const { description, params = {}, app = [], ...top } = this.#top;
    const values = bindParameters(params, given, project);
    for (const name of this.#loading.late) values.delete(name);
    const start = (): Scope["names"] => new Map(Object.keys(params).map((name) => [name, values.get(name)]));
    const isAllRow = forRows && !top.each_row;

    const handlers = this.#steps(top.handlers, ["handlers"], { names: start() });
    const scope = { names: start(), isRow: isAllRow };
    const steps = this.#steps(top.steps, ["steps"], scope);
    const inRow = (): Scope => ({ names: new Map(scope.names), isRow: true });
    const eachRow = top.each_row && this.#steps(top.each_row, ["each_row"], inRow());
    const recover = this.#steps(top.recover, ["recover"], eachRow ? inRow() : { names: start(), isRow: isAllRow });
    const cleanup = this.#steps(top.finally, ["finally"], { names: start(), isRow: isAllRow });
    if (this.#faults.length > 0) {
      throw this.#faults.reduce((earlier, next) => new UsageError("flows.faults", { earlier, next }));
    }

    const columns = [...this.#columns];
    const names = [...new Set([...Object.keys(params), ...columns])];
    assertKnown(file, [...Object.keys(given), ...this.#loading.late], names);
    const needed = names.filter((name) => (forRows ? this.#usedOnce.has(name) : !this.#loading.late.includes(name)));
    if (!lenient) assertSet(file, needed, params, values);

    const sections = { handlers, steps, eachRow, recover, cleanup };
    const flow = { ...this.#source, description, params, values, given: Object.keys(given), columns, ...sections };
    const worked = stepsOf({ ...flow, programs: [] }).flatMap(
      ({ action, callee }) => callee?.programs ?? (action?.name === "launch" ? action.args.program : []),
    );
    const programs = [...new Set([app, worked].flat())];
    if (programs.length === 0 && this.#loading.callers.length === 0) {
      throw new UsageError("flows.no_app", { where: this.#yaml.where([]) });
    }
    return { flow: { ...flow, programs }, surelyRead: [...this.#reads].filter((name) => scope.names.has(name)) };
  }

  #steps(list: unknown, keys: Keys, scope: Scope): FlowStep[] {
    const { counted } = this.#loading;
    return (Array.isArray(list) ? list : []).flatMap((written, at) => {
      if (++counted.steps > MAX_STEPS) {
        throw new UsageError("flows.too_many_steps", { file: this.#source.file, limit: MAX_STEPS });
      }
      if (this.#faults.length >= SHOWN_FAULTS) return [];
      try {
        return [this.#step(written, [...keys, at], scope)];
      } catch (error) {
        if (!(error instanceof UsageError) || counted.steps > MAX_STEPS) throw error;
        this.#faults.push(error);
        return [];
      }
    });
  }

  #step(written: unknown, keys: Keys, scope: Scope): FlowStep {
    const where: YamlFile["where"] = (more) => this.#yaml.where([...keys, ...more]);
    const yaml = { ...this.#yaml, value: written, where };
    const isHandler = keys.length === 2 && keys[0] === "handlers";
    if (isHandler && !(isRecord(written) && "if" in written && !("else" in written))) {
      throw new UsageError("flows.handler_usage", { where: where([]) });
    }
    const compiled = compile(yaml, (name, place) => this.#lookUp(name, place, scope));
    if (compiled.as !== undefined) {
      if (scope.names.has(compiled.as))
        throw new UsageError("flows.name_taken", { where: where([]), name: compiled.as });
      this.#noteRead(compiled.as, where([]), scope);
    }
    return {
      ...compiled,
      written: written as Written,
      source: this.#source,
      keys,
      line: Number(where([]).slice(this.#source.path.length + 1)),
      resolve: (values: Values) => compile(yaml, (name) => values.get(name)),
      ...this.#nested(compiled, written as Written, keys, scope),
    };
  }

  /** A branch may not run, so what it reads is known after it only if the other branch reads that too. */
  #nested(
    step: Compiled,
    written: Written,
    keys: Keys,
    scope: Scope,
  ): Pick<FlowStep, "branch" | "otherwise" | "callee"> {
    const inner = (): Scope => ({ ...scope, names: new Map(scope.names) });
    if (step.kind === "action") return {};
    if (step.kind === "call") return { callee: this.#callee(step, this.#yaml.where(keys), scope) };
    if (step.kind === "repeat") {
      return { branch: this.#steps((written.repeat as Written).steps, [...keys, "repeat", "steps"], inner()) };
    }
    const ifTrue = inner();
    const ifFalse = inner();
    const branch = this.#steps(written.then, [...keys, "then"], ifTrue);
    if (written.else === undefined) return { branch };
    const otherwise = this.#steps(written.else, [...keys, "else"], ifFalse);
    for (const [name, value] of ifTrue.names) if (ifFalse.names.has(name)) scope.names.set(name, value);
    return { branch, otherwise };
  }

  #callee(step: Compiled & { kind: "call" }, where: string, scope: Scope): Flow {
    const { project, mayRead } = this.#options;
    const isLate = (text: string): boolean => step.late.some((name) => text.includes(`\${${name}}`));
    const callers = [...this.#loading.callers, realPath(this.#source.path)];
    try {
      if (isLate(step.flow)) throw new Failure("flows.call_by_value");
      const path = findCalledFlow(step.flow, this.#source);
      const file = shownPath(project, path);
      if (mayRead && !mayRead(realPath(path))) throw new Failure("flows.call_unreadable", { file });
      if (callers.includes(realPath(path))) throw new Failure("flows.calls_itself", { file });
      if (callers.length > MAX_CALL_DEPTH) throw new Failure("flows.calls_too_deep", { limit: MAX_CALL_DEPTH });
      const late = Object.entries(step.with).flatMap(([name, value]) => (isLate(value) ? [name] : []));
      const loading = { ...this.#loading, callers, late };
      const { flow, surelyRead } = new Loader(path, { project, mayRead, given: step.with }, loading).load();
      if (flow.eachRow) throw new Failure("flows.call_has_rows", { file });
      for (const name of surelyRead) this.#noteRead(name, where, scope);
      return flow;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (error.code !== "flows.missing_parameters") throw new UsageError("flows.at", { where, cause: error });
      const names = (error.data.missing as { name: string }[]).map(({ name }) => name);
      throw new UsageError("flows.call_lacks", { where, flow: step.flow, names });
    }
  }

  #noteRead(name: string, where: string, scope: Scope): void {
    if (this.#columns.has(name) || Object.hasOwn(this.#top.params ?? {}, name)) {
      throw new UsageError("flows.name_taken", { where, name });
    }
    this.#reads.add(name);
    scope.names.set(name, undefined);
  }

  #lookUp(name: string, where: () => string, { names, isRow }: Scope): string | undefined {
    const { given = {}, forRows } = this.#options;
    const isColumn = isRow && name !== "" && !this.#reads.has(name);
    if (!isColumn && !names.has(name)) {
      throw new UsageError("flows.unknown_name", { where: where(), name, known: [...names.keys()] });
    }
    (isColumn ? this.#columns : this.#usedOnce).add(name);
    if (!isColumn) return names.get(name);
    if (Object.hasOwn(given, name)) return names.get(name) ?? given[name];
    return forRows ? undefined : names.get(name);
  }
}

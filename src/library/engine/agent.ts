import * as z from "zod";
import { openAgent } from "../../agent/agent.ts";
import { DEFAULT_RETRIES } from "../../agent/api.ts";
import type { AgentEvent, RunResult } from "../../agent/events.ts";
import { PROGRAM_SERVER, type ProgramTools } from "../../agent/tools/program-tools.ts";
import { modelNamed } from "../../config/model-name.ts";
import { type Code, sentence } from "../../messages/index.ts";
import type { Image } from "../../model/types.ts";
import { UsageError } from "../../platform/errors.ts";
import { commonOptions, modelOptions, parse, setupOf } from "./options.ts";
import { type Program, type Service, unsuccessful } from "./service.ts";

const mode = z.enum(["ask", "edits", "plan"]);
const tool = z.strictObject({
  name: z.string().regex(/^[\w-]{1,59}$/),
  description: z.string(),
  readOnly: z.boolean().optional(),
  inputSchema: z.looseObject({ type: z.literal("object") }),
  checksItself: z.boolean(),
});
const agentOptions = z.strictObject({
  ...commonOptions,
  ...modelOptions,
  mode: mode.optional(),
  resume: z.union([z.string().min(1), z.literal(true)]).optional(),
  tools: z.array(tool),
});
const runInput = z.strictObject({
  prompt: z.string().trim().min(1),
  images: z.array(z.object({ data: z.base64(), mimeType: z.string() })).optional(),
  check: z.string().trim().min(1).optional(),
  retries: z.int().min(0).default(DEFAULT_RETRIES),
});

export async function open(given: object, program: Program): Promise<Service> {
  const { model, baseUrl, resume, tools, ...options } = parse(agentOptions, given);
  const hasTools = tools.length > 0;
  const setup = await setupOf(options, {
    model: modelNamed(model, baseUrl),
    permissions: { allow: hasTools ? [PROGRAM_SERVER] : [] },
  });
  if (hasTools && Object.keys(setup.config.mcpServers).some((name) => name.toLowerCase() === PROGRAM_SERVER))
    throw new UsageError("library.server_name_taken", { name: PROGRAM_SERVER });

  let question: AbortController | undefined;
  let needs = new Set<string>();
  function onEvent(event: AgentEvent): void {
    program.tell("event", event);
    if (event.type === "tool_end") for (const rule of event.details?.needs ?? []) needs.add(rule);
    if (event.type === "answered") question?.abort();
    if (event.type !== "question") return;
    question = new AbortController();
    void program.ask?.(event.question, question.signal).then((answer) => agent.answer(event.id, answer));
  }
  const programTools = hasTools ? toolsOf(tools, program) : undefined;
  const agent = await openAgent({ setup, attended: program.ask !== undefined, resume, programTools, onEvent });
  if (options.mode) agent.setMode(options.mode);

  async function run(input: unknown, signal: AbortSignal): Promise<object> {
    const { prompt, images, check, retries } = parse(runInput, input);
    const message = { text: prompt, images: images && (await fitted(images)) };
    const result = await agent.prompt(message, { signal, check: check ? { command: check, retries } : undefined });
    const wanted = [...needs];
    needs = new Set();
    if (result.status === "done") return result;
    const why = result.error ? { ...result.error, message: result.text } : withoutError(result);
    throw unsuccessful(result, { ...why, needs: wanted });
  }

  return {
    setup,
    opened: { session: agent.session },
    methods: {
      run,
      setMode: (input) => agent.setMode(parse(z.object({ mode }), input).mode),
      diff: () => agent.diff(),
      undo: () => agent.undo(),
      redo: () => agent.redo(),
    },
    close: () => agent.close(),
  };
}

/** At a limit, the text of such a result is the start of an answer. */
function withoutError({ status, text }: RunResult): { message: string; code?: Code } {
  return status === "limit" ? { code: "library.cut_off", message: sentence("library.cut_off") } : { message: text };
}

/** An image that a provider refuses would stay in the history, and spoil every later request. */
async function fitted(images: Image[]): Promise<Image[]> {
  const { fittedImage } = await import("../../agent/attachments.ts");
  return Promise.all(images.map(({ data }, index) => fittedImage(Buffer.from(data, "base64"), `images[${index}]`)));
}

function toolsOf(tools: z.output<typeof tool>[], program: Program): ProgramTools {
  const checks = tools.map(({ name, inputSchema, checksItself }, index) => {
    if (tools.findIndex((other) => other.name === name) < index) throw new UsageError("library.same_tool", { name });
    try {
      return checksItself ? z.unknown() : z.fromJSONSchema(inputSchema);
    } catch (cause) {
      throw new UsageError("library.bad_schema", { name, cause: cause as Error });
    }
  });
  return {
    tools: tools.map(({ name, description, inputSchema, readOnly }) => ({
      name,
      description,
      inputSchema,
      group: readOnly ? "read" : "execute",
    })),
    async call(name, args, signal) {
      const index = tools.findIndex((known) => known.name === name);
      const input = parse(checks[index] as z.ZodType, args);
      return { content: [{ type: "text", text: await program.call<string>("tool", { index, input }, signal) }] };
    },
  };
}

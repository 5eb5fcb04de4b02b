import type { Coded } from "../messages/index.ts";
import { codeOf, Failure, messageOf, UsageError } from "../platform/errors.ts";
import { oneLine } from "../platform/text.ts";

export class ModelFailure extends Failure {
  /** `transient` may pass by itself, `overflow` needs a shorter history, and `fatal` needs the user. */
  readonly kind: "transient" | "overflow" | "fatal";
  /** Seconds that the provider asked us to wait. */
  retryAfter: number | undefined;

  constructor(kind: ModelFailure["kind"], ...coded: Coded) {
    super(...coded);
    this.kind = kind;
  }

  /** The HTTP status, where the server answered with an error. */
  get status(): number | undefined {
    return this.data.status as number | undefined;
  }

  /** The server's own words. */
  get said(): string {
    return String(this.data.said ?? "");
  }
}

const OVERFLOW =
  /context[ _](length|window|size)|maximum context|token limit|(prompt|input|request|message)s? (is |are )?too l(ong|arge)|too many tokens|range of input length|reduce the length|exceeds max length|超长|超过.{0,8}(长度|上下文)/i;
const NO_CREDIT =
  /insufficient[ _](quota|balance|credit)|exceeded[ _](your )?current[ _]quota|credit balance|arrearage|余额不足|欠费/i;
/** Gemini and Qwen word a limit for the minute as OpenAI words an empty account. */
const MINUTE_QUOTA = /RESOURCE_EXHAUSTED|#token-limit/;
const LASTING_QUOTA = /PerDay|limit: 0\b/;
/** With this wait, the usual five retries outlast a limit for the minute. */
const MINUTE_QUOTA_WAIT_SECONDS = 15;
const CERTIFICATE = /CERT|UNABLE_TO_VERIFY/;

/** The fields of the provider library's error, and of an error sent inside a stream. */
interface Reported {
  statusCode?: number;
  code?: unknown;
  responseBody?: string;
  responseHeaders?: Record<string, string>;
  message?: string;
  /** OpenRouter passes on the words of the provider behind it here. */
  metadata?: { raw?: unknown };
  cause?: unknown;
}

export const isBusy = (status: number): boolean => status >= 500 || [408, 409, 429].includes(status);

/** Sorts whatever a call threw, and says what to do about it. */
export function classify(error: unknown, address: string): Failure {
  const cause = rootCause(error);
  if (cause instanceof UsageError || cause instanceof ModelFailure) return cause;
  const reported = (error ?? {}) as Reported;
  const { responseBody = "", responseHeaders } = reported;
  const status = errorStatus(reported);
  const words = status ? wordsOfServer(reported) : (cause as Reported)?.message;
  const said = oneLine(words || responseBody || codeOf(cause) || messageOf(error), 500);
  const text = `${said} ${responseBody} ${reported.code ?? ""}`;
  const answer = { address, said, status };
  const busy = (usualWait?: number) => {
    const failure = new ModelFailure("transient", "model.busy", answer);
    failure.retryAfter = retryAfterHeader(responseHeaders?.["retry-after"]) ?? retryDelay(responseBody) ?? usualWait;
    return failure;
  };

  if (status === 429 && MINUTE_QUOTA.test(text)) {
    return LASTING_QUOTA.test(text)
      ? new ModelFailure("fatal", "model.quota_spent", answer)
      : busy(MINUTE_QUOTA_WAIT_SECONDS);
  }
  if (status === 402 || NO_CREDIT.test(text)) return new ModelFailure("fatal", "model.no_credit", answer);
  if (status === 413 || (status !== 429 && OVERFLOW.test(text)))
    return new ModelFailure("overflow", "model.overflow", answer);
  if (status === 401 || status === 403) return new ModelFailure("fatal", "model.key_refused", answer);
  if (status === 404) return new ModelFailure("fatal", "model.not_found", answer);
  if (status) return isBusy(status) ? busy() : new ModelFailure("fatal", "model.refused", answer);
  if (CERTIFICATE.test(codeOf(cause) ?? "")) return new ModelFailure("fatal", "model.untrusted", answer);
  const unreachable = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"].includes(codeOf(cause) ?? "");
  return new ModelFailure("transient", unreachable ? "model.unreachable" : "model.connection_lost", answer);
}

function rootCause(error: unknown): unknown {
  const cause = (error as Reported | undefined)?.cause;
  return cause instanceof Error ? rootCause(cause) : error;
}

/** An error inside a stream comes under HTTP 200, with its status as its `code`. */
function errorStatus({ statusCode, code }: Reported): number | undefined {
  return [statusCode, code].map(Number).find((status) => status >= 300 && status < 600);
}

/** The library knows one shape of error body. Gemini's is in a list, and other servers have no `error` in theirs. */
function wordsOfServer(reported: Reported): string | undefined {
  const [body] = [parseJson(reported.responseBody)].flat();
  const detail = body?.error ?? body?.detail ?? body ?? reported;
  const words = typeof detail === "string" ? [detail] : [detail.message, detail.metadata?.raw];
  return words.filter((part) => typeof part === "string").join(": ") || reported.responseBody || reported.message;
}

function parseJson(text = "") {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function retryAfterHeader(value: string | null | undefined): number | undefined {
  if (!value) return undefined;
  const seconds = /^[\d.]+$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

/** Gemini names its wait in the body. */
function retryDelay(body: string): number | undefined {
  return retryAfterHeader(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]);
}

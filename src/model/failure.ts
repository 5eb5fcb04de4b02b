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

  /** The HTTP status, where the server answered with an error. Its own words are in `data.said`. */
  get status(): number | undefined {
    return this.data.status as number | undefined;
  }
}

const OVERFLOW =
  /context[ _](length|window|size)|maximum context|token limit|(prompt|input|request|message)s? (is |are )?too l(ong|arge)|too many tokens|range of input length|reduce the length|exceeds max length|超长|超过.{0,8}(长度|上下文)/i;
const NO_QUOTA =
  /insufficient[ _](quota|balance|credit)|exceeded[ _](your )?current[ _]quota|credit balance|arrearage|余额不足|欠费/i;
const CERTIFICATE = /CERT|UNABLE_TO_VERIFY/;

/** The fields of the provider library's error, and of an error sent inside a stream. */
interface Reported {
  statusCode?: number;
  responseBody?: string;
  responseHeaders?: Record<string, string>;
  message?: string;
  cause?: unknown;
}

/** Sorts whatever a call threw, and says what to do about it. */
export function classify(error: unknown, address: string): Failure {
  const cause = rootCause(error);
  if (cause instanceof UsageError || cause instanceof ModelFailure) return cause;
  const { statusCode: status = 200, responseBody = "", responseHeaders, message } = (error ?? {}) as Reported;
  const said = oneLine(
    (status >= 300 ? message : (cause as Reported)?.message) || responseBody || codeOf(cause) || messageOf(error),
    500,
  );
  const text = `${said} ${responseBody}`;
  const answer = { address, said, status: status >= 300 ? status : undefined };
  if (status === 402 || NO_QUOTA.test(text)) return new ModelFailure("fatal", "model.noCredit", answer);
  if (status === 413 || (status !== 429 && OVERFLOW.test(text)))
    return new ModelFailure("overflow", "model.overflow", answer);
  if (status === 401 || status === 403) return new ModelFailure("fatal", "model.keyRefused", answer);
  if (status === 404) return new ModelFailure("fatal", "model.notFound", answer);
  if (status >= 500 || [408, 409, 429].includes(status))
    return Object.assign(new ModelFailure("transient", "model.busy", answer), {
      retryAfter: retryAfter(responseHeaders),
    });
  if (status >= 300) return new ModelFailure("fatal", "model.refused", answer);
  if (CERTIFICATE.test(codeOf(cause) ?? "")) return new ModelFailure("fatal", "model.untrusted", answer);
  if (["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"].includes(codeOf(cause) ?? ""))
    return new ModelFailure("transient", "model.unreachable", answer);
  return new ModelFailure("transient", "model.connectionLost", answer);
}

function rootCause(error: unknown): unknown {
  const cause = (error as Reported | undefined)?.cause;
  return cause instanceof Error ? rootCause(cause) : error;
}

function retryAfter(headers: Record<string, string> = {}): number | undefined {
  const value = headers["retry-after"] ?? "";
  const seconds = /^[\d.]+$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

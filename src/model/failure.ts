import { codeOf, Failure, messageOf, UsageError } from "../platform/errors.ts";
import { oneLine } from "../platform/text.ts";

export class ModelFailure extends Failure {
  /** `transient` may pass by itself, `overflow` needs a shorter history, and `fatal` needs the user. */
  readonly kind: "transient" | "overflow" | "fatal";
  /** Seconds that the provider asked us to wait. */
  retryAfter: number | undefined;

  constructor(kind: ModelFailure["kind"], ...coded: ConstructorParameters<typeof Failure>) {
    super(...coded);
    this.kind = kind;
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
  const answered = `${address} answered ${status >= 300 ? status : "with an error"}: ${said}`;
  if (status === 402 || NO_QUOTA.test(text))
    return new ModelFailure("fatal", `${answered}\nThe account is out of credit.`);
  if (status === 413 || (status !== 429 && OVERFLOW.test(text))) return new ModelFailure("overflow", answered);
  if (status === 401 || status === 403) return new ModelFailure("fatal", `${answered}\nCheck the key.`);
  if (status === 404)
    return new ModelFailure(
      "fatal",
      `${answered}\nCheck the model's name and model.baseUrl, which usually ends in /v1.`,
    );
  if (status >= 500 || [408, 409, 429].includes(status))
    return Object.assign(new ModelFailure("transient", answered), { retryAfter: retryAfter(responseHeaders) });
  if (status >= 300) return new ModelFailure("fatal", answered);
  if (CERTIFICATE.test(codeOf(cause) ?? "")) {
    return new ModelFailure(
      "fatal",
      `${address} is not trusted: ${said}\nList your company's certificate in network.certificates.`,
    );
  }
  if (["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"].includes(codeOf(cause) ?? "")) {
    return new ModelFailure(
      "transient",
      `Cannot reach ${address}: ${said}. Is it running? Behind a proxy, set HTTPS_PROXY.`,
    );
  }
  return new ModelFailure("transient", `The reply from ${address} broke off: ${said}`);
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

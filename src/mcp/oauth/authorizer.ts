import { HttpError } from "../http-wire.ts";
import type { Browser } from "./browser.ts";
import {
  type Challenge,
  type ProtectedServer,
  readSignIn,
  type SignIn,
  type Tokens,
  withSignInLocked,
  writeSignIn,
} from "./store.ts";

/** A shorter token could be an ordinary word of a message. */
const SHORTEST_HIDDEN = 12;
/** For one request: the first sign-in and a wider one. A server that then still refuses would never be content. */
const MOST_SIGN_INS = 2;

/** The server did not run the request, and will once a person has signed in. */
export class SignInNeeded extends HttpError {
  readonly #server: ProtectedServer;

  constructor(server: ProtectedServer, scopes: string[], status: number) {
    super(status === 403 ? "mcp.wants_scope" : "mcp.wants_oauth", { status, name: server.name, scopes });
    this.#server = server;
  }

  /** Returns the scopes that were granted. */
  async signIn(browser: Browser): Promise<string[]> {
    return (await import("./sign-in.ts")).signIn(this.#server, { browser });
  }
}

/** Runs `work`, and again after each sign-in that it turns out to need. `browserFor` gives nothing to do without. */
export async function withSignIn<T>(
  work: () => Promise<T>,
  browserFor: (needed: SignInNeeded) => Promise<Browser | undefined> | Browser | undefined,
): Promise<T> {
  for (let signIns = 0; ; signIns++) {
    try {
      return await work();
    } catch (error) {
      const cause = (error as { data?: { cause?: unknown } }).data?.cause;
      const needed = [error, cause].find((each) => each instanceof SignInNeeded);
      const browser = needed && signIns < MOST_SIGN_INS ? await browserFor(needed) : undefined;
      if (!needed || !browser) throw error;
      await needed.signIn(browser);
    }
  }
}

/** Gives one server's requests their token. Tokens are read for each, so that a sign-in elsewhere counts at once. */
export class Authorizer {
  readonly #server: ProtectedServer;
  readonly #hasOwnHeaders: boolean;
  readonly #sent = new Set<string>();

  /** With `hasOwnHeaders`, a refusal that does not speak of OAuth is taken to be about those. */
  constructor(server: ProtectedServer, hasOwnHeaders: boolean) {
    this.#server = server;
    this.#hasOwnHeaders = hasOwnHeaders;
  }

  /** Makes a request, and again with a new token if it is refused and one can be had without a person. */
  async authorize(request: (token: string | undefined) => Promise<Response>): Promise<Response> {
    const server = this.#server;
    let { tokens } = await readSignIn(server);
    if (tokens?.refresh && tokens.renewAt && tokens.renewAt < Date.now()) tokens = await this.#renew(tokens);
    for (let attempt = 0; ; attempt++) {
      if (tokens) this.#sent.add(tokens.access);
      const response = await request(tokens?.access);
      const { status } = response;
      if (status !== 401 && status !== 403) return response;
      const { error, ...challenge } = await (await import("./requests.ts")).challengeOf(response);
      const isOAuth = tokens || challenge.metadataUrl || !this.#hasOwnHeaders || server.settings.clientId;
      if (status === 403 ? error !== "insufficient_scope" : !isOAuth) return response;
      await response.body?.cancel();
      await this.#remember(challenge);

      if (server.settings.grant === "client_credentials") {
        if (attempt >= MOST_SIGN_INS) throw new HttpError("mcp.credentials_refused", { status });
        await (await import("./sign-in.ts")).signIn(server);
        tokens = (await readSignIn(server)).tokens;
        continue;
      }
      tokens = status === 401 && tokens && attempt === 0 ? await this.#renew(tokens) : undefined;
      if (!tokens) throw new SignInNeeded(server, challenge.scopes, status);
    }
  }

  /** A server may repeat its token, in an error or a tool's result, and that goes on to logs and the model. */
  hideTokens(text: string): string {
    const hidden = [...this.#sent].filter((token) => token.length >= SHORTEST_HIDDEN);
    return hidden.reduce((rest, token) => rest.replaceAll(token, "[token]"), text);
  }

  #renew(stale: Tokens): Promise<Tokens | undefined> {
    return withSignInLocked(this.#server, async (now) => {
      // Another request or process may have been first.
      if (!now.grant || now.tokens?.access !== stale.access) return now.tokens;
      const tokens = await (await import("./tokens.ts")).refreshed(this.#server, now.grant, now.tokens);
      // Where the sign-in has ended, the next one asks for what this one had.
      await writeSignIn(this.#server, { ...(tokens ? now : wanting(now, { scopes: stale.scopes })), tokens });
      return tokens;
    });
  }

  /** The sign-in may come later, from `deskhand mcp login`, which cannot repeat the call that was refused. */
  #remember(challenge: Challenge): Promise<void> {
    return withSignInLocked(this.#server, (now) => writeSignIn(this.#server, wanting(now, challenge)));
  }
}

function wanting(now: SignIn, challenge: Challenge): SignIn {
  const scopes = [...new Set([...(now.challenge?.scopes ?? []), ...challenge.scopes])];
  return { ...now, challenge: { ...now.challenge, ...challenge, scopes } };
}

// What is kept of each server's sign-in.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { AuthorizationServer } from "oauth4webapi";
import { storedSignIn, storeSignIn } from "../../config/credentials.ts";
import type { OAuthSettings } from "../../config/servers.ts";
import { tryLock } from "../../platform/lock.ts";

const LOCK_POLL_MS = 50;

/** A server that may want a sign-in. */
export interface ProtectedServer {
  /** As `deskhand mcp login` takes it. */
  name: string;
  url: string;
  home: string;
  /** With their placeholders filled in. */
  settings: OAuthSettings;
  fetch: typeof fetch;
}

/** What a server said when it refused a request. */
export interface Challenge {
  metadataUrl?: string;
  scopes: string[];
}

/** The client as the authorization server knows it. A secret from the config is not copied here. */
export interface Registration {
  id: string;
  secret?: string;
  authMethod?: string;
  redirectUri?: string;
}

export interface Tokens {
  access: string;
  refresh?: string;
  /** In milliseconds since 1970, a little before the access token runs out. */
  renewAt?: number;
  scopes: string[];
}

/** Who issued the tokens, to whom, and for what. They are renewed there, whatever the server names later. */
export interface Grant {
  issuer: AuthorizationServer;
  client: Registration;
  resource: string;
}

export interface SignIn {
  grant?: Grant;
  tokens?: Tokens;
  /** The server's last refusal, with every scope that it has asked for since the last sign-in. */
  challenge?: Challenge;
}

/** The whole address, so that an entry that points elsewhere gets no token. It is hashed because it may hold a key. */
const keyOf = ({ url }: ProtectedServer): string => createHash("sha256").update(url).digest("hex");

export async function readSignIn(server: ProtectedServer): Promise<SignIn> {
  return (await storedSignIn<SignIn>(server.home, keyOf(server))) ?? {};
}

export function writeSignIn(server: ProtectedServer, signIn: SignIn | undefined): Promise<void> {
  return storeSignIn(server.home, keyOf(server), signIn);
}

/** One change at a time, among all processes: a refresh token that is used twice can end the whole sign-in. */
export async function withSignInLocked<T>(server: ProtectedServer, change: (now: SignIn) => Promise<T>): Promise<T> {
  const path = join(server.home, "sign-ins", `${keyOf(server).slice(0, 16)}.lock`);
  let release = tryLock(path);
  for (; !release; release = tryLock(path)) await sleep(LOCK_POLL_MS);
  try {
    return await change(await readSignIn(server));
  } finally {
    release();
  }
}

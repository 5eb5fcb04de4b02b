// The limits of every request that a sign-in makes. A server chooses these addresses, so each one is checked.
import * as oauth from "oauth4webapi";
import { Failure, messageOf } from "../../platform/errors.ts";
import { isLoopback } from "../../platform/network.ts";
import { oneLine } from "../../platform/text.ts";
import { bodyOf, unreachable } from "../http-wire.ts";
import type { Challenge, ProtectedServer } from "./store.ts";

const TIMEOUT_MS = 30_000;
const MAX_BYTES = 1 << 20;

/** Only a server on this computer may name an address without HTTPS, and only one that is on this computer too. */
export function safeAddress(address: unknown, server: ProtectedServer): URL {
  const url = URL.parse(String(address));
  const isLocal = url?.protocol === "http:" && isLoopback(url) && isLoopback(new URL(server.url));
  if (url && (url.protocol === "https:" || isLocal)) return url;
  throw new Failure("mcp.oauth_needs_https", { address: oneLine(url?.host ? url.origin : String(address), 100) });
}

/** Follows no redirect, and reads the whole answer within the limits. */
export async function limitedFetch(server: ProtectedServer, address: string, init: RequestInit): Promise<Response> {
  const url = safeAddress(address, server);
  const body = init.body === undefined ? undefined : String(init.body);
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await server.fetch(url, { ...init, body, signal, redirect: "manual" });
    return new Response((await bodyOf(response, MAX_BYTES)) || null, response);
  } catch (error) {
    throw unreachable(url, error);
  }
}

/** For the library's requests. `safeAddress` stands in for its own check, which allows no loopback. */
export function requestOptions(server: ProtectedServer) {
  return {
    [oauth.allowInsecureRequests]: true,
    [oauth.customFetch]: (address: string, init: RequestInit) => limitedFetch(server, address, init),
  };
}

/** The library's errors hold whole responses, tokens and all, so only their words are passed on. */
export function plainFailure(error: unknown, secrets: (string | undefined)[] = []): Failure {
  if (error instanceof Failure) return error;
  const isAnswer = error instanceof oauth.ResponseBodyError || error instanceof oauth.AuthorizationResponseError;
  const words = isAnswer ? [error.error, error.error_description].filter(Boolean).join(": ") : messageOf(error);
  const said = secrets.reduce<string>((text, secret) => (secret ? text.replaceAll(secret, "[hidden]") : text), words);
  return new Failure("mcp.oauth_failed", { said: oneLine(said, 300) });
}

export const scopesIn = (text: string | undefined): string[] => text?.split(/\s+/).filter(Boolean) ?? [];

export async function challengeOf({ status, headers }: Response): Promise<Challenge & { error?: string }> {
  // The library reads WWW-Authenticate only on the way to an error about a response.
  const error = await oauth.processRevocationResponse(new Response(null, { status, headers })).catch((found) => found);
  const challenges = error instanceof oauth.WWWAuthenticateChallengeError ? error.cause : [];
  const said = challenges.find(({ scheme }) => scheme === "bearer")?.parameters;
  return { metadataUrl: said?.resource_metadata, scopes: scopesIn(said?.scope), error: said?.error };
}

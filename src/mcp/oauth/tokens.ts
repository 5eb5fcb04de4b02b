// Asks the token endpoint for tokens, by each kind of grant.
import { createPrivateKey } from "node:crypto";
import * as oauth from "oauth4webapi";
import { Failure } from "../../platform/errors.ts";
import { readText } from "../../platform/text.ts";
import { plainFailure, requestOptions, scopesIn } from "./requests.ts";
import type { Grant, ProtectedServer, Tokens } from "./store.ts";

/** A token is renewed this long before its end, or at half its life if that is later. */
const EARLY_SECONDS = 60;

const SIGNING: Record<string, EcKeyImportParams | RsaHashedImportParams | Algorithm> = {
  rsa: { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" },
  prime256v1: { name: "ECDSA", namedCurve: "P-256" },
  secp384r1: { name: "ECDSA", namedCurve: "P-384" },
  ed25519: { name: "Ed25519" },
};

export interface Callback {
  parameters: URLSearchParams;
  redirectUri: string;
  verifier: string;
}

export async function tokensForCode(
  server: ProtectedServer,
  grant: Grant,
  { parameters, redirectUri, verifier }: Callback,
  scopes: string[],
): Promise<Tokens> {
  const sender = await senderOf(server, grant);
  const options = optionsFor(server, grant);
  const response = await oauth.authorizationCodeGrantRequest(...sender, parameters, redirectUri, verifier, options);
  return tokensOf(await oauth.processAuthorizationCodeResponse(sender[0], sender[1], response), { scopes });
}

export async function tokensForClient(server: ProtectedServer, grant: Grant, scopes: string[]): Promise<Tokens> {
  const sender = await senderOf(server, grant);
  const parameters = { resource: grant.resource, ...(scopes.length > 0 && { scope: scopes.join(" ") }) };
  const response = await oauth.clientCredentialsGrantRequest(...sender, parameters, requestOptions(server));
  return tokensOf(await oauth.processClientCredentialsResponse(sender[0], sender[1], response), { scopes });
}

/** Gives nothing where the sign-in has ended. It throws where the fault may pass, so that the tokens are kept. */
export async function refreshed(server: ProtectedServer, grant: Grant, tokens: Tokens): Promise<Tokens | undefined> {
  if (!tokens.refresh) return undefined;
  try {
    const sender = await senderOf(server, grant);
    const response = await oauth.refreshTokenGrantRequest(...sender, tokens.refresh, optionsFor(server, grant));
    if ([400, 401, 403].includes(response.status)) return undefined;
    return tokensOf(await oauth.processRefreshTokenResponse(sender[0], sender[1], response), tokens);
  } catch (error) {
    throw plainFailure(error, [tokens.refresh, tokens.access, secretOf(server, grant)]);
  }
}

export async function revoke(server: ProtectedServer, grant: Grant, token: string): Promise<void> {
  const response = await oauth.revocationRequest(...(await senderOf(server, grant)), token, requestOptions(server));
  await oauth.processRevocationResponse(response);
}

export function secretOf({ settings }: ProtectedServer, { client }: Grant): string | undefined {
  return client.id === settings.clientId ? settings.clientSecret : client.secret;
}

function optionsFor(server: ProtectedServer, { resource }: Grant): oauth.TokenEndpointRequestOptions {
  return { ...requestOptions(server), additionalParameters: { resource } };
}

function tokensOf(answer: oauth.TokenEndpointResponse, earlier: Pick<Tokens, "scopes" | "refresh">): Tokens {
  // Node would quote such a token in its complaint about the header.
  if (!/^[!-~]+$/.test(answer.access_token)) throw new Failure("mcp.oauth_bad_token");
  const life = answer.expires_in;
  return {
    access: answer.access_token,
    refresh: answer.refresh_token ?? earlier.refresh,
    renewAt: life ? Date.now() + 1000 * Math.max(life - EARLY_SECONDS, life / 2) : undefined,
    scopes: answer.scope === undefined ? earlier.scopes : scopesIn(answer.scope),
  };
}

/** The three arguments with which each of the library's requests begins. */
async function senderOf(server: ProtectedServer, grant: Grant) {
  return [grant.issuer, { client_id: grant.client.id }, await proofOf(server, grant)] as const;
}

/** How the client proves who it is. */
async function proofOf(server: ProtectedServer, grant: Grant): Promise<oauth.ClientAuth> {
  const { privateKeyFile, clientId } = server.settings;
  if (privateKeyFile && grant.client.id === clientId) return oauth.PrivateKeyJwt(await signingKey(privateKeyFile));
  const secret = secretOf(server, grant);
  const offered = grant.issuer.token_endpoint_auth_methods_supported ?? ["client_secret_basic"];
  const method =
    grant.client.authMethod ?? ["client_secret_basic", "client_secret_post"].find((it) => offered.includes(it));
  if (!secret || !method || method === "none") return oauth.None();
  return method === "client_secret_post" ? oauth.ClientSecretPost(secret) : basicProof(grant.client.id, secret);
}

/** The library also escapes "-", "_" and ".", which form encoding need not, and which many servers do not undo. */
function basicProof(id: string, secret: string): oauth.ClientAuth {
  const pair = btoa(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`);
  return (_issuer, _client, _body, headers) => headers.set("authorization", `Basic ${pair}`);
}

async function signingKey(path: string): Promise<CryptoKey> {
  try {
    const key = createPrivateKey(readText(path));
    const algorithm = SIGNING[key.asymmetricKeyDetails?.namedCurve ?? String(key.asymmetricKeyType)];
    const bytes = key.export({ type: "pkcs8", format: "der" });
    return await crypto.subtle.importKey("pkcs8", bytes, algorithm as Algorithm, false, ["sign"]);
  } catch {
    throw new Failure("mcp.oauth_bad_key", { path });
  }
}

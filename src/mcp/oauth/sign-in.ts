// Gets a server's first tokens, or wider ones: through a person's browser, or by the client's own credentials.
import * as oauth from "oauth4webapi";
import { Failure } from "../../platform/errors.ts";
import { oneLine } from "../../platform/text.ts";
import { type Browser, listenForCallback } from "./browser.ts";
import { type Discovered, discover } from "./discovery.ts";
import { plainFailure, requestOptions, safeAddress } from "./requests.ts";
import {
  type Grant,
  type ProtectedServer,
  type Registration,
  readSignIn,
  type SignIn,
  type Tokens,
  withSignInLocked,
  writeSignIn,
} from "./store.ts";
import { secretOf, tokensForClient, tokensForCode } from "./tokens.ts";

/** In the order that suits a program on a user's computer. */
const AUTH_METHODS = ["none", "client_secret_basic", "client_secret_post"];

export interface SignInOptions {
  browser?: Browser;
  extraScopes?: string[];
}

/** Answers the server's refusals so far. It keeps the tokens, and returns the scopes that they have. */
export async function signIn(
  server: ProtectedServer,
  { browser, extraScopes = [] }: SignInOptions = {},
): Promise<string[]> {
  const earlier = await readSignIn(server);
  const found = await discover(server, earlier.challenge);
  const isSameIssuer = earlier.grant?.issuer.issuer === found.issuer.issuer;
  const hasSecret = server.settings.clientSecret ?? server.settings.privateKeyFile;
  if (hasSecret && earlier.grant && !isSameIssuer)
    throw new Failure("mcp.oauth_issuer_changed", { name: server.name, issuer: found.issuer.issuer });
  const kept = isSameIssuer ? earlier : { challenge: earlier.challenge };
  const scopes = [...new Set([...scopesFor(server, found, kept), ...extraScopes])];
  const result =
    browser && server.settings.grant !== "client_credentials"
      ? await throughBrowser(server, found, scopes, kept, browser)
      : await asClient(server, found, scopes);
  const challenge = earlier.challenge && { ...earlier.challenge, scopes: [] };
  await withSignInLocked(server, () => writeSignIn(server, { ...result, challenge }));
  return result.tokens.scopes;
}

/** A wider sign-in also asks for what the earlier one had, or the calls that worked would stop working. */
function scopesFor({ settings }: ProtectedServer, found: Discovered, { tokens, challenge }: SignIn): string[] {
  const named = [tokens, settings, challenge].flatMap((source) => source?.scopes ?? []);
  return named.length > 0 ? named : found.scopes;
}

type SignedIn = { grant: Grant; tokens: Tokens };

async function asClient(server: ProtectedServer, found: Discovered, scopes: string[]): Promise<SignedIn> {
  const { clientId, clientSecret, privateKeyFile } = server.settings;
  if (!clientId || !(clientSecret || privateKeyFile)) throw new Failure("mcp.oauth_needs_credentials");
  const grant = { issuer: found.issuer, resource: found.resource, client: { id: clientId } };
  const tokens = await tokensForClient(server, grant, scopes).catch((error) => {
    throw plainFailure(error, [clientSecret]);
  });
  return { grant, tokens };
}

async function throughBrowser(
  server: ProtectedServer,
  { issuer, resource }: Discovered,
  needed: string[],
  earlier: SignIn,
  browser: Browser,
): Promise<SignedIn> {
  if (!issuer.code_challenge_methods_supported?.includes("S256")) throw new Failure("mcp.oauth_no_pkce");
  const page = safeAddress(issuer.authorization_endpoint, server);
  // Some issuers give a refresh token only for this scope. Alone, it would replace their default scopes.
  const wantsOffline = needed.length > 0 && issuer.scopes_supported?.includes("offline_access");
  const scopes = wantsOffline ? [...new Set([...needed, "offline_access"])] : needed;
  // An issuer that has forgotten a client says so only in the browser, so one is used again only while it has tokens.
  const registered = earlier.tokens && earlier.grant?.client;
  const state = oauth.generateRandomState();
  using listener = await listenForCallback(state, server.settings.callbackPort, registered?.redirectUri);
  const { redirectUri } = listener;
  const client =
    configuredClient(server, issuer) ??
    (registered?.redirectUri === redirectUri ? registered : await register(server, issuer, redirectUri));
  const grant = { issuer, resource, client };

  const verifier = oauth.generateRandomCodeVerifier();
  const query = {
    response_type: "code",
    client_id: client.id,
    redirect_uri: redirectUri,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
    state,
    resource,
    ...(scopes.length > 0 && { scope: scopes.join(" ") }),
  };
  for (const [name, value] of Object.entries(query)) page.searchParams.set(name, value);
  const answer = await listener.visit(page, browser);
  try {
    const parameters = oauth.validateAuthResponse(issuer, { client_id: client.id }, answer, state);
    return { grant, tokens: await tokensForCode(server, grant, { parameters, redirectUri, verifier }, scopes) };
  } catch (error) {
    throw plainFailure(error, [secretOf(server, grant)]);
  }
}

function configuredClient({ settings }: ProtectedServer, issuer: oauth.AuthorizationServer): Registration | undefined {
  const id = settings.clientId ?? (issuer.client_id_metadata_document_supported ? settings.clientMetadataUrl : "");
  return id ? { id } : undefined;
}

async function register(
  server: ProtectedServer,
  issuer: oauth.AuthorizationServer,
  redirectUri: string,
): Promise<Registration> {
  if (!issuer.registration_endpoint) throw new Failure("mcp.oauth_needs_client");
  const offered = issuer.token_endpoint_auth_methods_supported;
  const authMethod = AUTH_METHODS.find((method) => offered?.includes(method)) ?? "none";
  const metadata = {
    client_name: "Deskhand",
    application_type: "native",
    redirect_uris: [redirectUri],
    grant_types: ["authorization_code", "refresh_token"],
    response_types: ["code"],
    token_endpoint_auth_method: authMethod,
  };
  const response = await oauth.dynamicClientRegistrationRequest(issuer, metadata, requestOptions(server));
  // The library's reader refuses a 200, and a secret with no expiry, both of which issuers send.
  const answer = await response.json().catch(() => undefined);
  if (!response.ok || typeof answer?.client_id !== "string") {
    const said = String(answer?.error_description ?? answer?.error ?? `HTTP ${response.status}`);
    throw new Failure("mcp.oauth_registration_refused", { said: oneLine(said, 300) });
  }
  return {
    id: answer.client_id,
    secret: answer.client_secret || undefined,
    authMethod: answer.token_endpoint_auth_method ?? authMethod,
    redirectUri,
  };
}

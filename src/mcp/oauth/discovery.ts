// Finds the authorization server of an MCP server (RFC 9728, RFC 8414 and OpenID Connect Discovery).
import type { AuthorizationServer } from "oauth4webapi";
import * as z from "zod";
import { Failure } from "../../platform/errors.ts";
import { oneLine } from "../../platform/text.ts";
import { limitedFetch, safeAddress } from "./requests.ts";
import type { Challenge, ProtectedServer } from "./store.ts";

const MAX_REDIRECTS = 3;

const names = z.array(z.string()).optional().catch(undefined);
const resourceMetadata = z.object({
  resource: z.string(),
  authorization_servers: z.tuple([z.string()], z.string()),
  scopes_supported: names,
});
const issuerMetadata = z.object({
  issuer: z.string(),
  token_endpoint: z.string(),
  authorization_endpoint: z.string().optional().catch(undefined),
  registration_endpoint: z.string().optional().catch(undefined),
  revocation_endpoint: z.string().optional().catch(undefined),
  scopes_supported: names,
  code_challenge_methods_supported: names,
  token_endpoint_auth_methods_supported: names,
  id_token_signing_alg_values_supported: names,
  authorization_response_iss_parameter_supported: z.boolean().optional().catch(undefined),
  client_id_metadata_document_supported: z.boolean().optional().catch(undefined),
});

export interface Discovered {
  issuer: AuthorizationServer;
  /** What tokens are asked for (RFC 8707). */
  resource: string;
  /** All that the MCP server knows of. */
  scopes: string[];
}

const withoutEndSlash = (text: string): string => text.replace(/\/$/, "");

/** Without a `challenge`, a server that publishes nothing is taken to want no sign-in. */
export async function discover(server: ProtectedServer, challenge: Challenge | undefined): Promise<Discovered> {
  const { origin, pathname } = safeAddress(server.url, server);
  const wellKnown = `${origin}/.well-known/oauth-protected-resource`;
  const named = challenge?.metadataUrl && URL.parse(challenge.metadataUrl, server.url)?.href;
  const places = named ? [named] : [wellKnown + withoutEndSlash(pathname), wellKnown];
  const metadata = await firstDocument(server, places, resourceMetadata);
  if (!metadata) {
    if (named) throw new Failure("mcp.oauth_no_metadata", { origin: new URL(named).origin });
    // In the revision of 2025-03-26, a server is its own authorization server.
    const issuer = (await issuerAt(origin, server)) ?? (challenge && fixedEndpoints(origin));
    if (!issuer) throw new Failure("mcp.oauth_not_offered");
    return { issuer, resource: withoutEndSlash(origin + pathname), scopes: [] };
  }
  const { resource, authorization_servers, scopes_supported = [] } = metadata;
  // Or else this server could get a token that is meant for another.
  if (!covers(resource, new URL(server.url)))
    throw new Failure("mcp.oauth_other_resource", { resource: oneLine(resource, 200) });
  const issuer = await issuerAt(authorization_servers[0], server);
  if (!issuer) throw new Failure("mcp.oauth_no_metadata", { origin: new URL(authorization_servers[0]).origin });
  return { issuer, resource, scopes: scopes_supported };
}

function covers(resource: string, { origin, pathname }: URL): boolean {
  const named = URL.parse(resource);
  return named?.origin === origin && `${pathname}/`.startsWith(`${withoutEndSlash(named.pathname)}/`);
}

async function issuerAt(address: string, server: ProtectedServer): Promise<AuthorizationServer | undefined> {
  const { origin, pathname, href } = safeAddress(address, server);
  const path = withoutEndSlash(pathname);
  const places = [
    `${origin}/.well-known/oauth-authorization-server${path}`,
    `${origin}/.well-known/openid-configuration${path}`,
    `${origin}${path}/.well-known/openid-configuration`,
  ];
  const found = await firstDocument(server, places, issuerMetadata);
  if (found && URL.parse(found.issuer)?.href !== href)
    throw new Failure("mcp.oauth_other_issuer", { expected: href, found: oneLine(found.issuer, 200) });
  return found;
}

function fixedEndpoints(origin: string): AuthorizationServer {
  return {
    issuer: origin,
    authorization_endpoint: `${origin}/authorize`,
    token_endpoint: `${origin}/token`,
    registration_endpoint: `${origin}/register`,
    code_challenge_methods_supported: ["S256"],
  };
}

async function firstDocument<T>(
  server: ProtectedServer,
  places: string[],
  schema: z.ZodType<T>,
): Promise<T | undefined> {
  for (const place of new Set(places)) {
    const { data } = schema.safeParse(await documentAt(place, server));
    if (data) return data;
  }
  return undefined;
}

async function documentAt(address: string, server: ProtectedServer, hops = 0): Promise<unknown> {
  const response = await limitedFetch(server, address, { headers: { Accept: "application/json" } });
  if (response.ok) return response.json().catch(() => undefined);
  const next = URL.parse(response.headers.get("location") ?? "", address)?.href;
  return next && next !== address && hops < MAX_REDIRECTS ? documentAt(next, server, hops + 1) : undefined;
}

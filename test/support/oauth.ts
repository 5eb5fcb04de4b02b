import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * An MCP server on loopback that is its own authorization server, and whose user agrees to everything. Refresh tokens
 * work once. `whoami` repeats the request's token, and `erase` needs the scope `write`.
 */
export async function protectedServer() {
  const codes = new Map();
  const state = {
    access: new Map<string, string>(),
    refresh: new Map<string, string>(),
    /** Every token that was issued, and each request as its path, parameters and Authorization header. */
    issued: [],
    requests: [],
    life: 3600,
    isTokenEndpointDown: false,
    /** Merged over the authorization server's metadata. */
    metadata: {},
    url: "",
  };

  function issue(scope) {
    const [access_token, refresh_token] = [`access-${randomUUID()}`, `refresh-${randomUUID()}`];
    state.access.set(access_token, scope);
    state.refresh.set(refresh_token, scope);
    state.issued.push(access_token, refresh_token);
    return [200, { access_token, refresh_token, token_type: "Bearer", expires_in: state.life, scope }];
  }

  function token({ code, code_verifier = "", refresh_token, resource }) {
    if (state.isTokenEndpointDown) return [503, {}];
    const asked = codes.get(code);
    const isProven = asked?.code_challenge === createHash("sha256").update(code_verifier).digest("base64url");
    const scope = isProven ? asked.scope : state.refresh.get(refresh_token);
    codes.delete(code);
    state.refresh.delete(refresh_token);
    return scope && resource === state.url ? issue(scope) : [400, { error: "invalid_grant" }];
  }

  function mcp({ id, method, params }, authorization = "") {
    const scope = state.access.get(authorization.replace("Bearer ", ""));
    const refuse = (status, more) => [
      status,
      {},
      { "www-authenticate": `Bearer ${more}, resource_metadata="${origin}/meta"` },
    ];
    if (!scope) return refuse(401, 'scope="read"');
    if (params?.name === "erase" && !scope.includes("write"))
      return refuse(403, 'error="insufficient_scope", scope="write"');
    const result = {
      "server/discover": { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } },
      "tools/list": { tools: ["whoami", "erase"].map((name) => ({ name, inputSchema: { type: "object" } })) },
      "tools/call": { content: [{ type: "text", text: `${params?.name} ran for ${authorization}` }] },
    }[method];
    return [200, { jsonrpc: "2.0", id, result }];
  }

  const routes = {
    "/mcp": mcp,
    "/other": mcp,
    "/meta": () => [200, { resource: state.url, authorization_servers: [origin] }],
    "/.well-known/oauth-authorization-server": () => [
      200,
      {
        issuer: origin,
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
        revocation_endpoint: `${origin}/revoke`,
        code_challenge_methods_supported: ["S256"],
        ...state.metadata,
      },
    ],
    "/register": () => [201, { client_id: randomUUID() }],
    "/authorize"(asked) {
      const code = randomUUID();
      codes.set(code, asked);
      return [302, {}, { location: `${asked.redirect_uri}?${new URLSearchParams({ code, state: asked.state })}` }];
    },
    "/token": token,
    "/revoke": ({ token }) => [200, state.access.delete(token) || state.refresh.delete(token)],
  };
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url, origin);
    const body = await text(request);
    const given = body.startsWith("{") ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body || search));
    const { authorization } = request.headers;
    state.requests.push({ path: pathname, given, authorization });
    const [status, answer, headers] = routes[pathname]?.(given, authorization) ?? [404, {}];
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  state.url = `${origin}/mcp`;
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return Object.assign(state, { at: (path) => state.requests.filter((request) => request.path === path) });
}

/** The variables with which a sandbox has a default browser, which follows an address to its end. */
export function withBrowser(box) {
  box.write("../bin/xdg-open", `#!${process.execPath}\nfetch(process.argv[2]);\n`);
  chmodSync(box.path("../bin/xdg-open"), 0o755);
  return { PATH: `${box.path("../bin")}:${box.env.PATH}`, WAYLAND_DISPLAY: "none" };
}

// Each of these but the last group follows the name of a server, which "it" stands for, so it has no capital
// and no full stop.

const GIVE_TOKEN = "give a token in its entry, as bearerTokenEnv or an Authorization header";

const GIVE_CLIENT = "Register a client with the service, and give its id as oauth.clientId in the entry";

type Refusal = { status: number; name: string; scopes: string[] };

const listed = (scopes: string[]): string => (scopes.length > 0 ? ` (${scopes.join(", ")})` : "");

export const mcp = {
  // Its entry in the config
  "mcp.variable_unset": ({ name }: { name: string }) =>
    `its entry needs the environment variable ${name}, which is not set`,
  "mcp.missing_path": ({ key, path }: { key: string; path: string }) => `its ${key}, ${path}, does not exist`,
  "mcp.bad_header": ({ name }: { name: string }) =>
    `its header "${name}" holds a line break or another character that HTTP does not allow`,
  "mcp.url_not_http": () => "its url must start with http:// or https://",
  "mcp.url_with_user": () => "its url holds a user name. Give that as an Authorization header instead",

  // The protocol
  "mcp.server_error": ({ said }: { said: string; rpcCode: number }) => said,
  "mcp.failed": ({ cause, output }: { cause: string; output?: string }) =>
    output ? `${cause}. It wrote:\n${output}` : cause,
  "mcp.closed": () => "it was closed",
  "mcp.timed_out": ({ method, seconds }: { method: string; seconds: number }) =>
    `it did not answer ${method} within ${seconds} s`,
  "mcp.unknown_version": ({ offered }: { offered: string[] }) =>
    `it speaks MCP ${offered.join(", ")}, which this Deskhand does not. Update one of the two`,
  "mcp.unknown_result_type": ({ type }: { type: string }) => `it sent a result of the unknown type "${type}"`,
  "mcp.too_many_questions": ({ method, rounds }: { method: string; rounds: number }) =>
    `it asked for more input ${rounds} times without finishing ${method}`,
  "mcp.message_too_long": ({ limit }: { limit: number }) => `it sent a message over the limit of ${limit} bytes`,
  "mcp.request_too_long": ({ limit }: { limit: number }) => `the request is over the limit of ${limit} bytes`,

  // A server that is a program
  "mcp.program_not_found": ({ command }: { command: string }) =>
    `"${command}" could not be started: it was not found. Install it, or give its full path`,
  "mcp.not_started": ({ command, cause }: { command: string; cause: string }) =>
    `"${command}" could not be started: ${cause}`,
  "mcp.killed": ({ signal }: { signal: string }) => `it was ended by ${signal}`,
  "mcp.exited": ({ exitCode }: { exitCode: number }) => `it exited with code ${exitCode}`,
  "mcp.output_closed": () => "it closed its output",

  // A server on the network
  "mcp.unreachable": ({ origin, cause }: { origin: string; cause: string }) =>
    `${origin} could not be reached (${cause})`,
  "mcp.other_origin": ({ origin }: { origin: string }) =>
    `it points to another address, ${origin}. If you trust that one, put it in the config`,
  "mcp.too_many_redirects": ({ limit }: { limit: number }) => `it redirected more than ${limit} times`,
  "mcp.http_refusal": ({ status, said }: { status: number; said: string }) => {
    const hint = status === 404 || status === 405 ? ". Check the address, which often ends in /mcp" : "";
    return `it answered HTTP ${status}${said && `: ${said}`}${hint}`;
  },
  "mcp.credentials_refused": ({ status }: { status: number }) =>
    `it refused the credentials in its entry (HTTP ${status}). Check the token, its expiry and its scope`,
  "mcp.wants_oauth": ({ status, name }: Refusal) =>
    `it wants a sign-in (HTTP ${status}). Run "deskhand mcp login ${name}" in a terminal or, if it has no OAuth, ${GIVE_TOKEN}`,
  "mcp.wants_scope": ({ name, scopes }: Refusal) =>
    `it wants wider access${listed(scopes)}. Run "deskhand mcp login ${name}" in a terminal`,
  "mcp.wants_credentials": ({ status }: { status: number }) =>
    `it wants other credentials (HTTP ${status}). Check what the account may do, or ${GIVE_TOKEN}`,
  "mcp.not_a_message": ({ contentType }: { contentType?: string }) =>
    `it answered with ${contentType ?? "an empty response"}, which is no MCP message. Check the address`,
  "mcp.no_event_stream": () => "it did not answer with a stream of events. Check the address",
  "mcp.session_refused": ({ said }: { said: string }) => `it forgot the session and refused a new one: ${said}`,
  "mcp.connection_closed": () => "it closed the connection",
  "mcp.connection_broke": ({ method }: { method: string }) =>
    `the connection broke before it answered ${method}. The request may still have run`,

  // Signing in
  "mcp.oauth_not_offered": () => "it asks for no sign-in, and publishes no OAuth metadata",
  "mcp.oauth_needs_https": ({ address }: { address: string }) =>
    `a sign-in needs HTTPS, unless all of it stays on this computer, and ${address} is not that`,
  "mcp.oauth_no_metadata": ({ origin }: { origin: string }) =>
    `it points to ${origin} for its sign-in, where no valid OAuth metadata was found`,
  "mcp.oauth_other_resource": ({ resource }: { resource: string }) =>
    `it asks for a token that is meant for another server, ${resource}. If you trust that one, put it in the config`,
  "mcp.oauth_other_issuer": ({ expected, found }: { expected: string; found: string }) =>
    `its authorization server, ${expected}, gives its own name as ${found}, so it is not trusted`,
  "mcp.oauth_issuer_changed": ({ name, issuer }: { name: string; issuer: string }) =>
    `it now names another authorization server, ${issuer}. If that one may have the client's credentials, run "deskhand mcp logout ${name}" first`,
  "mcp.oauth_no_pkce": () => "its authorization server does not offer PKCE with S256, which MCP requires",
  "mcp.oauth_needs_client": () => `its authorization server does not let programs register. ${GIVE_CLIENT}`,
  "mcp.oauth_registration_refused": ({ said }: { said: string }) =>
    `its authorization server refused to register Deskhand (${said}). ${GIVE_CLIENT}`,
  "mcp.oauth_needs_credentials": () =>
    "the grant client_credentials needs oauth.clientId, with oauth.clientSecret or oauth.privateKeyFile",
  "mcp.oauth_bad_key": ({ path }: { path: string }) =>
    `its oauth.privateKeyFile, ${path}, is no unencrypted PEM key of RSA, P-256, P-384 or Ed25519`,
  "mcp.oauth_port_taken": ({ port, cause }: { port: number; cause: string }) =>
    `its oauth.callbackPort, ${port}, cannot be used (${cause}). Close the program that has it`,
  "mcp.oauth_timed_out": ({ minutes }: { minutes: number }) => `nobody signed in within ${minutes} minutes`,
  "mcp.oauth_failed": ({ said }: { said: string }) => `its authorization server gave no token (${said})`,
  "mcp.oauth_bad_token": () => "its authorization server gave a token that cannot be sent in a header",
  "mcp.oauth_token_refused": ({ name }: { name: string }) =>
    `it refused the new token. If it wants a further scope, "deskhand mcp login ${name}" now asks for that`,

  // Whole sentences, for the person who signs in
  "mcp.oauth_not_used": ({ name, hasUrl }: { name: string; hasUrl: boolean }) =>
    hasUrl
      ? `The entry of ${name} has a token of its own, or oauth: false. Remove that to sign in with OAuth.`
      : `${name} is a program that Deskhand starts, so it has no sign-in. Pass it a key through env.`,
  "mcp.sign_in_failed": ({ name, cause }: { name: string; cause: string }) => `Could not sign in to ${name}: ${cause}.`,
  "mcp.open_sign_in_page": ({ page, isOpen }: { page: string; isOpen: boolean }) =>
    `${isOpen ? "Sign in in the browser. If none has opened, open" : "Open"} this address:\n\n${page}\n\nOn another computer the last page will not load. Copy its address, and paste it here.`,
  "mcp.not_the_callback": () =>
    "That is not the address that this sign-in ended at. Paste all of it, with its code and state.",
  "mcp.waiting_for_sign_in": ({ page, isOpen }: { page: string; isOpen: boolean }) =>
    `Waiting for the sign-in. ${isOpen ? "If no browser has opened, open" : "Open"} ${page}`,
  "mcp.sign_in_title": ({ name }: { name: string }) => `Sign in to ${name}`,
  "mcp.sign_in_preview": ({ scopes }: { scopes: string[] }) =>
    `It asks for access${listed(scopes)}. Your browser will open.`,
  "mcp.oauth_page_done": () => "Deskhand has the answer. Close this tab, and go back to it.",
  "mcp.oauth_page_unknown": () => "This is not the sign-in that Deskhand is waiting for.",
  "mcp.signed_in": ({ name, scopes }: { name: string; scopes: string[] }) => `Signed in to ${name}${listed(scopes)}.`,
  "mcp.signed_out": ({ name, outcome }: { name: string; outcome: "revoked" | "forgotten" | "not signed in" }) =>
    ({
      revoked: `Signed out of ${name}. Its tokens are revoked.`,
      forgotten: `Signed out of ${name}. Its tokens are gone from this computer, but could not be revoked; the service's own settings can do that.`,
      "not signed in": `You were not signed in to ${name}.`,
    })[outcome],
};

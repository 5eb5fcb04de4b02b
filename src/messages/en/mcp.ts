// Each of these follows the name of a server, which "it" stands for, so it has no capital and no full stop.

const GIVE_TOKEN = "give a token in its entry, as bearerTokenEnv or an Authorization header";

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
  "mcp.wants_oauth": ({ status }: { status: number }) =>
    `it wants an OAuth sign-in (HTTP ${status}), which Deskhand cannot do. If the service issues access tokens, ${GIVE_TOKEN}`,
  "mcp.wants_credentials": ({ status }: { status: number }) =>
    `it wants credentials (HTTP ${status}). Deskhand cannot sign in with OAuth, so ${GIVE_TOKEN}`,
  "mcp.not_a_message": ({ contentType }: { contentType?: string }) =>
    `it answered with ${contentType ?? "an empty response"}, which is no MCP message. Check the address`,
  "mcp.no_event_stream": () => "it did not answer with a stream of events. Check the address",
  "mcp.session_refused": ({ said }: { said: string }) => `it forgot the session and refused a new one: ${said}`,
  "mcp.connection_closed": () => "it closed the connection",
  "mcp.connection_broke": ({ method }: { method: string }) =>
    `the connection broke before it answered ${method}. The request may still have run`,
};

// The environments that programs are started with. src/config/child-environment.ts says which names are secret.

/** What a program needs to run, find its files and reach the display and the network. No keys are among them. */
const BASIC = new RegExp(
  `^(${[
    "PATH|HOME|USER|LOGNAME|SHELL|TERM|TMPDIR|TZ|LANG|LANGUAGE|LC_\\w+|XDG_\\w+",
    "DISPLAY|XAUTHORITY|WAYLAND_DISPLAY|DBUS_SESSION_BUS_ADDRESS",
    "(HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)",
    "SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|TEMP|TMP|USERNAME|USERPROFILE|HOMEDRIVE|HOMEPATH",
    "(LOCAL)?APPDATA|PROGRAMDATA|PROGRAMFILES(\\(X86\\))?|PROGRAMW6432|PROCESSOR_ARCHITECTURE",
  ].join("|")})$`,
  "i",
);

/** A copy without the named variables, in any letter case, because Windows ignores the case of names. */
export function withoutVariables(env: NodeJS.ProcessEnv, names: readonly string[]): NodeJS.ProcessEnv {
  const dropped = new Set(names.map((name) => name.toUpperCase()));
  return Object.fromEntries(Object.entries(env).filter(([name]) => !dropped.has(name.toUpperCase())));
}

/** A copy with more variables. On Windows an added PATH replaces an inherited Path, where a spread would keep both. */
export function withVariables(
  env: NodeJS.ProcessEnv,
  added: NodeJS.ProcessEnv,
  platform = process.platform,
): NodeJS.ProcessEnv {
  return { ...(platform === "win32" ? withoutVariables(env, Object.keys(added)) : env), ...added };
}

/** The environment for somebody else's program, such as an MCP server: only what any program needs. */
export function basicEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const basics = Object.fromEntries(Object.entries(env).filter(([name]) => BASIC.test(name)));
  // npx.cmd runs "node", for which cmd would otherwise take a node.cmd in the project.
  return process.platform === "win32" ? withVariables(basics, { NoDefaultCurrentDirectoryInExePath: "1" }) : basics;
}

import { statSync } from "node:fs";
import { dirname } from "node:path";
import { domainToUnicode, fileURLToPath, pathToFileURL } from "node:url";
import { Failure } from "../../src/platform/errors.ts";
import { absolutePath, isInside } from "../../src/platform/paths.ts";
import { type Decision, decide, type Policy, type Subject } from "../../src/policy/decide.ts";
import type { Group } from "../../src/policy/rules.ts";
import { resolveGiven } from "../kit/paths.ts";
import type { CallContext } from "../kit/tool.ts";

const LOCAL_HOST = /^(localhost|\d+(\.\d+){3}|\[[\da-f:]+\])(:\d+)?([/?#]|$)|^[\w.-]+:\d+([/?#]|$)/i;
const FILE_PATH = /^([./\\~]|[a-z]:[\\/])|^[^/:]+\.(x?html?|svg)$|^[^/.:]+[\\/]/i;

/** An address as people type it: a URL, a host, or the path of a file. */
export function addressOf(text: string, project: string): URL {
  const given = text.trim();
  if (!LOCAL_HOST.test(given) && FILE_PATH.test(given)) return pathToFileURL(absolutePath(project, given));
  const scheme = LOCAL_HOST.test(given) ? "http://" : /^[a-z][\w+-]*:/i.test(given) ? "" : "https://";
  const url = URL.parse(scheme + given);
  if (url && /^(https?|file):$/.test(url.protocol)) return url;
  throw new Failure("browser.bad_address", { address: given });
}

/** The name that rules know a page by. All local files are the one site `file`. */
export function siteOf(url: URL): string {
  if (url.protocol === "blob:") return siteOf(URL.parse(url.pathname) ?? new URL("about:blank"));
  return /^https?:$/.test(url.protocol) ? url.hostname.replace(/\.$/, "") : url.protocol.slice(0, -1);
}

export function fileOf(url: URL, project: string): string | undefined {
  return url.protocol === "file:" ? resolveGiven(fileURLToPath(url), [project]) : undefined;
}

/** A rule may spell a site in several ways. Gives the spelling that decides, and its verdict. */
export function judgeSite(url: URL, tool: string, group: Group, policy: Policy) {
  const site = siteOf(url);
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  const origin = `${url.protocol}//${site}${url.port && `:${port}`}`;
  const names = /^https?:$/.test(url.protocol)
    ? [site, domainToUnicode(site), `${site}:${port}`, origin, `${origin}/`]
    : [site];
  const judge = (name: string): { subject: Subject; verdict: Decision["verdict"] } => {
    const subject = { kind: "name", name } as const;
    return { subject, verdict: decide({ server: "browser", tool, group, subjects: [subject] }, policy).verdict };
  };
  const judged = names.map(judge);
  // Only deny rules are matched against the path too. Otherwise `*.example.com` would allow evil.test/a.example.com.
  const whole = names.length > 1 ? [judge(origin + url.pathname)] : [];
  const denied = [...judged, ...whole].find(({ verdict }) => verdict === "deny");
  return denied ?? judged.find(({ verdict }) => verdict === "allow") ?? judge(site);
}

export type Rules = Pick<CallContext, "policy" | "host">;

/** Judges each request that a page makes, since links, redirects and frames reach addresses that no call named. */
export class Gate {
  rules: Rules;
  readonly #sites = new Set<string>();
  readonly #folders = new Set<string>();

  constructor(rules: Rules) {
    this.rules = rules;
  }

  /** `open` was allowed for this address. A file needs the styles and scripts that lie beside it. */
  admit(url: URL): void {
    this.#sites.add(siteOf(url));
    const file = fileOf(url, this.rules.policy.project);
    if (file) this.#folders.add(dirname(file));
  }

  verdict(url: URL): Decision["verdict"] {
    const { policy, host } = this.rules;
    const file = fileOf(url, policy.project);
    if (file) return this.#mayLoad(file) ? "allow" : "deny";
    const { verdict } = judgeSite(url, "open", "execute", policy);
    return verdict === "ask" && (host === "other" || this.#sites.has(siteOf(url))) ? "allow" : verdict;
  }

  #mayLoad(path: string): boolean {
    // A folder's listing would name the files that the rules hide.
    if (isFolder(path)) return false;
    const access = { server: "files", tool: "read", group: "read" } as const;
    const { verdict } = decide({ ...access, subjects: [{ kind: "path", path }] }, this.rules.policy);
    return verdict === "allow" || (verdict === "ask" && [...this.#folders].some((folder) => isInside(folder, path)));
  }
}

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

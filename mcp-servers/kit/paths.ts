import { Failure } from "../../src/platform/errors.ts";
import { absolutePath, realPath, shownPath } from "../../src/platform/paths.ts";
import { Refused } from "../../src/policy/authorize.ts";
import type { CallContext } from "./tool.ts";

/** The network shares that drive letters have led to. */
const mappedShares = new Set<string | undefined>();

function shareOf(path: string): string | undefined {
  return /^\\\\(?!wsl(\$|\.localhost)\\)[^\\]+\\[^\\]*/i.exec(path)?.[0].toLowerCase();
}

/**
 * Resolves an absolute path that the model or a page gave. Merely resolving \\host\share signs in to that host as
 * the user, which is before any rule is asked, so only the shares of the `known` folders are touched.
 */
export function resolveGiven(path: string, known: string[]): string {
  const share = shareOf(path);
  if (share && !mappedShares.has(share) && !known.some((folder) => shareOf(folder) === share)) {
    throw new Failure("files.network_path", { path });
  }
  const real = realPath(path);
  mappedShares.add(shareOf(real));
  return real;
}

/** Where a path leads. A denied name stays denied where it is a link, as .env often is. */
export function targetOf(given: string, { project, mayRead }: CallContext, known: string[] = []): string {
  const absolute = absolutePath(project, given);
  const path = resolveGiven(absolute, [project, ...known]);
  if (path !== absolute && !mayRead(absolute)) {
    const reason = new Failure("policy.may_not_be_read", { name: shownPath(project, absolute) });
    throw new Refused("policy.denied", { reason });
  }
  return path;
}

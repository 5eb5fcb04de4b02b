// Takes keys, and the user's own folders, out of what the self-test reports. An error or a shell may repeat them.
import { homedir, tmpdir } from "node:os";
import { childEnvironment } from "../config/child-environment.ts";
import type { Setup } from "../config/load.ts";
import { Secrets } from "../gui/guards/secrets.ts";
import type { Remark } from "../gui/remark.ts";
import type { Coded } from "../messages/index.ts";
import { Failure } from "../platform/errors.ts";
import { oneLine } from "../platform/text.ts";

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL/i;
/** A variable with such a name and a shorter value is a setting, such as "1" or "true". */
const SHORTEST_KEY = 8;
const MAX_TEXT = 500;

/** Gives a function that makes a reason fit to be passed on, with each of its texts as one short line. */
export function redactor({ home, config }: Pick<Setup, "home" | "config">): (reason: Remark) => Remark {
  const passedOn = childEnvironment(config);
  const isSecret = (name: string) =>
    !(name in passedOn) || (SECRET_NAME.test(name) && (process.env[name] ?? "").length >= SHORTEST_KEY);
  const secrets = new Secrets();
  secrets.learn({ ...config.gui, secrets: Object.keys(process.env).filter(isSecret) });
  const folders = [
    { pattern: patternOf(home), shown: "$DESKHAND_HOME" },
    // On Windows this may be the short spelling of a folder in the profile.
    { pattern: patternOf(tmpdir()), shown: "$TEMP" },
    { pattern: patternOf(homedir()), shown: "~" },
  ];
  const clean = (text: string): string => {
    const bare = folders.reduce((rest, { pattern, shown }) => rest.replace(pattern, () => shown), secrets.redact(text));
    // The cut comes last, or it could leave half a key that nothing matches.
    return oneLine(bare, MAX_TEXT);
  };
  return (reason) => {
    const text = JSON.stringify(reason, (key, value) =>
      typeof value === "string" && key !== "code" ? clean(value) : value,
    );
    const { code, data } = JSON.parse(text);
    return new Failure(...([code, data] as Coded));
  };
}

/** Matches a folder with either kind of slash, and in any letter case. The root matches nothing. */
function patternOf(folder: string): RegExp {
  const names = folder.split(/[\\/]/);
  if (!names.some(Boolean)) return /(?!)/;
  return new RegExp(`${names.map((name) => RegExp.escape(name)).join("[\\\\/]+")}(?![\\p{L}\\p{N}])`, "giu");
}

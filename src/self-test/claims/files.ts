// The file tools, on the paths and files that Windows makes hard.
import { closeSync, openSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Remark, remark } from "../../gui/remark.ts";
import { Failure, unlessMissing } from "../../platform/errors.ts";
import { ensureFolder } from "../../platform/home.ts";
import { type Claim, NotTried } from "../claim.ts";
import { wineVersion } from "../machine.ts";
import { assertHas, type Workshop } from "../workshop.ts";

const BEFORE = "state: 草稿 draft\n";
const AFTER = "state: 完成 final\n";
/** More than Windows' old limit of 260 characters, wherever the project is. */
const LONG_FOLDER = Array.from({ length: 6 }, (_, at) => `a-folder-with-a-long-name-${at}`.padEnd(45, "x")).join("/");

export const pathClaims: Claim<Workshop>[] = [
  {
    id: "path.long",
    name: remark("self_test.long_path"),
    async attempt(workshop) {
      if ((await wineVersion()) && !resolvesLongPaths(workshop)) throw new NotTried("self_test.wine_has_no_long_paths");
      return tryPath(workshop, LONG_FOLDER, "notes.txt");
    },
  },
  {
    id: "path.chinese",
    name: remark("self_test.chinese_path"),
    attempt: (workshop) => tryPath(workshop, "项目 资料", "说明 文件.txt"),
  },
];

/** The rules are applied to a path as the system resolves it, so the file tools refuse one that it cannot. */
function resolvesLongPaths({ project }: Workshop): boolean {
  try {
    realpathSync.native(ensureFolder(join(project, "probe", LONG_FOLDER)));
    return true;
  } catch {
    return false;
  }
}

async function tryPath(workshop: Workshop, folder: string, name: string): Promise<Remark> {
  const { call, project } = workshop;
  const path = `${folder}/${name}`;
  assertHas(await call("files__write", { path, content: BEFORE }));
  assertHolds(join(project, path), BEFORE);
  await edit(workshop, path);
  assertHas(await call("files__search", { pattern: "完成", path: folder }), name, AFTER.trim());
  return remark("self_test.path_passed", { length: join(project, path).length });
}

export const heldFileClaim: Claim<Workshop> = {
  id: "held-file",
  name: remark("self_test.held_file"),
  async attempt(workshop) {
    const path = join(workshop.project, "held.txt");
    const windows = process.platform === "win32" ? await import("./hold-win32.ts") : undefined;
    // The file server is another process, so it is enough for this one to hold the file.
    for (const hold of windows ? [holdAsNodeDoes, windows.holdAgainstRenaming] : [holdAsNodeDoes]) {
      writeFileSync(path, BEFORE);
      using _ = hold(path);
      await edit(workshop, path);
    }
    if (!windows) return remark("self_test.held_file_passed");

    writeFileSync(path, BEFORE);
    using _ = windows.holdAgainstWriting(path);
    assertHas(await workshop.call("files__read", { path }));
    const { code, text } = await workshop.call("files__write", { path, content: AFTER });
    if (code !== "windows.file_held") throw new Failure("self_test.lock_not_reported", { said: text });
    assertHolds(path, BEFORE);
    return remark("self_test.held_and_locked_file_passed");
  },
};

function holdAsNodeDoes(path: string): Disposable {
  const file = openSync(path, "r");
  return { [Symbol.dispose]: () => closeSync(file) };
}

async function edit({ call, project }: Workshop, path: string): Promise<void> {
  assertHas(await call("files__read", { path }), BEFORE.trim());
  assertHas(await call("files__edit", { path, old_string: BEFORE.trim(), new_string: AFTER.trim() }));
  assertHolds(resolve(project, path), AFTER);
}

/** Looks at the disk, and not at what the tool says. */
function assertHolds(file: string, wanted: string): void {
  const found = unlessMissing(() => readFileSync(file, "utf8"));
  if (found === undefined) throw new Failure("self_test.file_missing");
  if (found.trim() !== wanted.trim()) {
    throw new Failure("self_test.file_differs", { wanted: wanted.trim(), found: found.trim() });
  }
}

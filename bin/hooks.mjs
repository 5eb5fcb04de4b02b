// Lets Node load Deskhand's sources. It strips types itself, except below node_modules, and knows no JSX.
import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire, enableCompileCache, registerHooks } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const cache = fileURLToPath(new URL("../node_modules/.cache/compiled", import.meta.url));
const needsCompiler = import.meta.url.includes("/node_modules/") ? /\.tsx?$/ : /\.tsx$/;

function compile(url) {
  const source = readFileSync(new URL(url));
  const loader = url.endsWith("x") ? "tsx" : "ts";
  const cached = join(cache, `${createHash("sha256").update(loader).update(source).digest("hex")}.js`);
  try {
    return readFileSync(cached, "utf8");
  } catch {
    const { transformSync } = createRequire(import.meta.url)("esbuild");
    const tsconfigRaw = { compilerOptions: { verbatimModuleSyntax: true } };
    const { code } = transformSync(source, { loader, jsx: "automatic", sourcefile: url, tsconfigRaw });
    remember(cached, code);
    return code;
  }
}

function remember(path, code) {
  const temporary = `${path}.${randomUUID()}`;
  try {
    mkdirSync(cache, { recursive: true });
    writeFileSync(temporary, code);
    renameSync(temporary, path);
  } catch {
    // An install that this user cannot write to only starts more slowly.
    if (existsSync(temporary)) rmSync(temporary, { force: true });
  }
}

enableCompileCache(cache);
registerHooks({
  load: (url, context, next) =>
    needsCompiler.test(url) ? { format: "module", source: compile(url), shortCircuit: true } : next(url, context),
});

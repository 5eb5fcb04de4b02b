// Libraries that look for files beside themselves, wait at their top level or slow the start are adapted as they are
// bundled.
import { existsSync, readFileSync } from "node:fs";
import type { Plugin } from "esbuild";

const UNPACK = "globalThis.deskhandPackage.unpack";
const REQUIRE = 'process.getBuiltinModule("node:module").createRequire(process.execPath)';

/** Fails the build when a new version of a library no longer has the text. */
function replace(source: string, old: string, replacement: string): string {
  if (!source.includes(old)) throw new Error(`Cannot find ${old}. Update build/adapters.ts.`);
  return source.replaceAll(old, () => replacement);
}

const ADAPTERS: Record<string, (source: string) => string> = {
  "koffi/src/koffi/src/static.js": () => `
    export const loadStatic = (target) =>
      ${REQUIRE}(${UNPACK}("node_modules/@koromix/koffi-" + target + "/" + target.replace("-", "_") + "/koffi.node"));`,

  // The addon finds libvips by a relative path, so all of @img is unpacked in its usual layout.
  "sharp/dist/sharp.mjs": () => `
    import { version } from "../package.json";
    const name = "sharp-" + process.platform + "-x64";
    export default ${REQUIRE}(${UNPACK}("node_modules/@img") + "/" + name + "/lib/" + name + "-" + version + ".node");`,

  "opencv-wasm/opencv.js": (source) => replace(source, "__dirname", `${UNPACK}("node_modules/opencv-wasm")`),

  "playwright-core/index.mjs": (source) =>
    replace(
      source,
      "import playwright from './index.js';",
      `const playwright = ${REQUIRE}(${UNPACK}("node_modules/playwright-core"));`,
    ),

  // Given this hook, Emscripten fills in the object at once, so ink's layout engine needs no top-level await.
  "yoga-layout/dist/binaries/yoga-wasm-base64-esm.js": (source) => {
    const [wasm = ""] = source.match(/(?<=base64,)[\w+/=]{1000,}/) ?? [];
    const load = `() => {
      const module = new WebAssembly.Module(Buffer.from("${wasm}", "base64"));
      const yoga = { instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)) };
      loadYoga(yoga);
      return yoga;
    }`;
    return replace(replace(source, wasm, ""), "export default loadYoga", `export default ${load}`);
  },
  "yoga-layout/dist/src/index.js": (source) => replace(source, "await loadYoga()", "loadYoga()"),
  "ink/build/reconciler.js": (source) => replace(source, "process.env['DEV'] === 'true'", "false"),

  // Building the pattern of all emoji was a third of the session's start. Each of them has a character of the short
  // pattern, so it can wait for one. The characters of borders, all one column wide, join the fast path for ASCII.
  "string-width/index.js": (source) => {
    const lazy = String.raw`{
      test(text) {
        return /[\p{Emoji_Presentation}\uFE0F]/u.test(text) && (this.all ??= RegExp("^\\p{RGI_Emoji}$", "v")).test(text);
      },
    }`;
    const borders = replace(source, String.raw`\u007E]*$/`, String.raw`\u007E\u00B7\u203A\u2500-\u257F]*$/`);
    return replace(borders, String.raw`/^\p{RGI_Emoji}$/v`, lazy);
  },

  // The first mention of `Headers` makes Node load all of its own `fetch`. We give the library only plain objects.
  "@ai-sdk/provider-utils/dist/index.js": (source) => {
    const plain = replace(source, "if (headers instanceof Headers)", "if (false)");
    return replace(
      plain,
      "new Headers(normalizeHeaders(headers))",
      "new Map(Object.entries(normalizeHeaders(headers)))",
    );
  },

  // The object `z` holds all of zod, so importing it would keep the unused parts in every process's start.
  ...Object.fromEntries(
    ["openai-compatible/dist", "openai/dist/internal", "anthropic/dist"].map((folder) => [
      `@ai-sdk/${folder}/index.js`,
      (source: string) => replace(source, "import { z } from", "import * as z from"),
    ]),
  ),

  // Only the text of a PDF is read, so its image decoders stay out.
  ...Object.fromEntries(
    ["openjpeg", "jbig2"]
      .flatMap((codec) => [codec, `${codec}_nowasm_fallback`])
      .map((name) => [`unpdf/dist/pdfjs-${name}.mjs`, () => "export default undefined;"]),
  ),

  // Most schemas are used a few times, which does not repay compiling a parser for each.
  "zod/v4/core/core.js": (source) =>
    replace(source, "__zod_globalConfig = {}", "__zod_globalConfig = { jitless: true }"),

  // Every process that checks a schema would otherwise load zod's messages in fifty languages.
  "zod/v4/locales/index.js": () => 'export { default as en } from "./en.js";',
};

export const adapters: Plugin = {
  name: "adapters",
  setup(build) {
    for (const [file, adapt] of Object.entries(ADAPTERS)) {
      const filter = new RegExp(`/node_modules/${file.replaceAll(".", "\\.")}$`.replaceAll("/", "[\\\\/]"));
      build.onLoad({ filter }, ({ path }) => ({ contents: adapt(readFileSync(path, "utf8")) }));
    }
  },
};

/** Lets esbuild drop the import of a Node module when it drops the code that used it. */
export const pureBuiltins: Plugin = {
  name: "pure-builtins",
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, external: true, sideEffects: false }));
  },
};

/** Leaves out a command or server that is listed but not written yet. */
export const unwritten: Plugin = {
  name: "unwritten",
  setup(build) {
    build.onResolve({ filter: /^\.\.?\/.*\.tsx?$/ }, ({ path, resolveDir }) =>
      !existsSync(`${resolveDir}/${path}`) ? { path, external: true } : undefined,
    );
  },
};

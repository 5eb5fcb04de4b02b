// The page is TypeScript too. The executable holds it compiled, once for each language; from source it is compiled at
// the first visit.

import { createRequire } from "node:module";
import type { BuildOptions, Plugin } from "esbuild";
import type { Language } from "../messages/languages.ts";
import { assetPath, readAsset } from "../platform/assets.ts";
import { packaged } from "../platform/packaged.ts";

export const PAGE = "src/companion/page";
export const pageScriptName = (language: Language): string => `${PAGE}/main.${language}.js`;

/** The page imports the English words, and gets those of this language, which have the same type. */
function wordsIn(language: Language): Plugin {
  const path = assetPath(`src/messages/${language}/page.ts`);
  return {
    name: "words",
    setup: (build) => build.onResolve({ filter: /\/messages\/en\/page\.ts$/ }, () => ({ path })),
  };
}

/** `inputs` are the files that went in, as paths from the project's root. */
export async function compilePage(language: Language): Promise<{ bytes: Buffer; inputs: string[] }> {
  // Required by name, so that the compiler is not bundled into the executable.
  const esbuild: typeof import("esbuild") = createRequire(import.meta.url)("esbuild");
  const options = {
    absWorkingDir: assetPath("."),
    entryPoints: [`${PAGE}/main.tsx`],
    // The browser of an offline PC may be years old.
    target: "chrome109",
    jsx: "automatic",
    bundle: true,
    minify: true,
    preserveSymlinks: true,
    write: false,
    metafile: true,
    charset: "utf8",
    plugins: [wordsIn(language)],
  } satisfies BuildOptions;
  const { outputFiles, metafile } = await esbuild.build(options);
  return { bytes: Buffer.concat(outputFiles.map((file) => file.contents)), inputs: Object.keys(metafile.inputs) };
}

const compiled: Partial<Record<Language, Promise<Buffer>>> = {};

export async function pageScript(language: Language): Promise<Buffer> {
  if (packaged) return readAsset(pageScriptName(language));
  compiled[language] ??= compilePage(language).then(({ bytes }) => bytes);
  return compiled[language];
}

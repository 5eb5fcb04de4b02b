import { isConfigured, writeCmakeProject } from "../../../test/support/cmake.ts";
import { openDisplay } from "../../../test/support/display.ts";
import type { Task } from "../task.ts";

export const desktop: Task[] = [
  {
    name: "cmake",
    prompt:
      "In the window of cmake-gui, configure the project in ./src with the build folder ./out and the Unix Makefiles generator.",
    // Without write or execute, the cache can only come from the window.
    allow: ["gui"],
    async prepare(box) {
      writeCmakeProject(box.project);
      const display = await openDisplay();
      Object.assign(box.env, display.env);
      return { config: { gui: { whitelist: ["cmake-gui"] } }, close: display.close };
    },
    judges: [
      (box) =>
        isConfigured({ source: box.path("src"), build: box.path("out") })
          ? undefined
          : "out/CMakeCache.txt does not name src and Unix Makefiles",
    ],
  },
];

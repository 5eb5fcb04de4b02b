// What deskhand.exe is given to do, and how the program's own record shows that it was done.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isConfigured, writeCmakeProject } from "../../test/support/cmake.ts";
import type { Wine } from "../../test/support/wine.ts";

export interface Run {
  wine: Wine;
  /** A new folder for this run alone. */
  folder: string;
  number: number;
}

export interface Job {
  /** The version of Wine, and the number of runs, unless others are asked for. */
  wine: string;
  runs: number;
  /** The program's file, in the folder of the Windows Python. */
  program: string;
  flow: string;
  /** Writes what a run needs. `isDone` is given the values that the flow read. */
  prepare(run: Run): { params: Record<string, string>; isDone(values: Record<string, string>): boolean };
}

const here = (name: string) => join(import.meta.dirname, name);

const cmake: Job = {
  wine: "8",
  runs: 20,
  program: "Lib/site-packages/cmake/data/bin/cmake-gui.exe",
  flow: here("cmake.yaml"),
  prepare({ wine, folder }) {
    const { source, build } = writeCmakeProject(folder);
    // CMake wants a make program even where nothing is built, and Wine has none.
    const list = join(source, "CMakeLists.txt");
    writeFileSync(
      list,
      readFileSync(list, "utf8").replace("project(", 'set(CMAKE_MAKE_PROGRAM "make" CACHE FILEPATH "")\nproject('),
    );
    return {
      params: { source: wine.path(source), build: wine.path(build) },
      isDone: () => isConfigured({ source: `Z:${source}`, build }),
    };
  },
};

const CUSTOMERS = ["张三 O'Neil", "Zoë Müller", "Lee & Sons #10"];

function order(toolkit: string, values: Record<string, string>): Pick<Job, "program" | "flow" | "prepare"> {
  return {
    program: "pythonw.exe",
    flow: here(`${toolkit}-order.yaml`),
    prepare({ wine, folder, number }) {
      const record = join(folder, "order.json");
      const typed = { customer: CUSTOMERS[number % CUSTOMERS.length], size: number % 2 ? "Large" : "Medium" };
      const recorded = () => existsSync(record) && JSON.parse(readFileSync(record, "utf8"));
      return {
        params: { ...typed, form: wine.path(here(`${toolkit}-form.py`)), record: wine.path(record) },
        isDone: (read) => isDeepStrictEqual([recorded(), read], [{ ...typed, gift: true, express: true }, values]),
      };
    },
  };
}

export const JOBS: Record<string, Job> = {
  cmake,
  wx: { wine: "8", runs: 6, ...order("wx", {}) },
  qt: { wine: "10", runs: 4, ...order("qt", { price: "85" }) },
};

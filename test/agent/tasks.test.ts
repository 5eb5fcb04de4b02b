import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { seeds } from "../../bench/eval/sets/seeds.ts";
import { call, scriptedModel } from "../support/model.ts";
import { describeWith } from "../support/needs.ts";
import { eventsOf, sandbox } from "../support/sandbox.ts";

const [wrongImport, renameImages] = seeds;
const faultsOf = ({ judges }, box) => judges.flatMap((judge) => judge(box, "") ?? []);
const ALLOW = ["--allow", "write", "--allow", "shell__run(python3 *)"];
const seeing =
  (pattern, reply) =>
  ({ last }) => {
    expect(last).toMatch(pattern);
    return reply;
  };

describeWith(["python3"], "whole tasks, with a scripted model", () => {
  test.each(["openai-compatible", "anthropic"])("a wrong import is run, fixed and run again (%s)", async (provider) => {
    const box = sandbox(wrongImport.files);
    const model = await scriptedModel([
      { reasoning: "Run it first.", ...call("shell__run", { command: "python3 main.py" }) },
      seeing(/ImportError: cannot import name 'Countr'[\s\S]*Exit code 1/, call("files__read", { path: "main.py" })),
      seeing(
        /1\tfrom collections import Countr/,
        call("files__edit", { path: "main.py", old_string: "import Countr", new_string: "import Counter" }),
      ),
      seeing(/Edited main.py at line 1/, call("shell__run", { command: "python3 main.py" })),
      seeing(/the: 3[\s\S]*Exit code 0/, "The import was misspelt. 已修复。"),
    ]);

    const run = await box.run([
      "run",
      "make main.py work",
      "--base-url",
      model.url,
      "--model",
      `${provider}/m`,
      ...ALLOW,
    ]);

    expect(run, run.stderr).toMatchObject({ code: 0, stdout: "The import was misspelt. 已修复。\n" });
    expect(run.stderr).toContain("thinking: Run it first.\n> shell__run python3 main.py");
    expect(faultsOf(wrongImport, box)).toEqual([]);
    expect(model.rejected).toEqual([]);
  });

  test("images are renamed by a script whose first version fails, and none is lost", async () => {
    const box = sandbox(renameImages.files);
    expect(faultsOf(renameImages, box)).toEqual([expect.stringContaining("project_2025_001.jpg")]);
    const script = `from pathlib import Path
for number, image in enumerate(sorted(Path("photos").iterdir()), 1):
    image.rename(image.with_name("project_2025_" + number + ".jpg"))
`;
    const fix = {
      path: "rename.py",
      old_string: '"project_2025_" + number + ".jpg"',
      new_string: 'f"project_2025_{number:03}.jpg"',
    };
    const model = await scriptedModel([
      call("files__list", { path: "photos" }),
      seeing(/my holiday \(2\).jpg[\s\S]*会议照片.jpg/, call("files__write", { path: "rename.py", content: script })),
      call("shell__run", { command: "python3 rename.py" }),
      seeing(/TypeError/, call("files__edit", fix)),
      call("shell__run", { command: "python3 rename.py" }),
      seeing(/Exit code 0/, "Renamed."),
    ]);

    const run = await box.run(["run", renameImages.prompt, "--json", ...model.flags, ...ALLOW]);

    expect(eventsOf(run.stdout).at(-1)).toMatchObject({ type: "result", status: "done", text: "Renamed.", steps: 6 });
    expect(faultsOf(renameImages, box)).toEqual([]);
    expect(readdirSync(box.path("photos"))).toHaveLength(5);
  });
});
